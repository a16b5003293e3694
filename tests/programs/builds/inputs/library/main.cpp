#include "aclrtlaunch_measure.h"
#include "host.h"
#include "tiling.h"

void Measure(void* stream, uint8_t* out, void* workspace);
void Idle(void* stream, void* workspace);

int main() {
  const test::Device device;
  const test::Buffer<int64_t> out(2);
  const test::Buffer<uint8_t> workspace(32);
  const Tiling tiling{1, 20, 300};
  ACLRT_LAUNCH_KERNEL(measure)(1, device.stream, out.gm(), workspace.gm(), &tiling);
  device.Wait();
  test::Expect("ACLRT_LAUNCH_KERNEL", out.Download(), {16 << 20, 642});
  Measure(device.stream, out.gm(), workspace.gm());
  device.Wait();
  test::Expect("<<<...>>>", out.Download(), {16 << 20, 246});
  Idle(device.stream, workspace.gm());
  device.Wait();
}
