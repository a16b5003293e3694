#include "host.h"

uint32_t LastTile(bool is_faulty);
void Launch(uint8_t* x, uint32_t last_tile, void* stream);

int main(int argc, char** argv) {
  const test::Device device;
  const test::Buffer<_Float16> x(test::Generate<_Float16>(48, [](size_t i) { return i + 0.5F; }));
  Launch(x.gm(), LastTile(test::Scenario(argc, argv, "a fault")), device.stream);
  device.Wait();
}
