// Launches an operator's kernel. Its arguments are the inputs, the outputs, the place for computed
// shapes if there are any, the workspace and the tiling data.
#include <algorithm>
#include <deque>
#include <span>

#include "runtime/abi/compiler.h"
#include "runtime/abi/extents.h"
#include "runtime/abi/launch_data.h"
#include "sdk/operator/call.h"
#include "sdk/operator/error.h"
#include "sdk/operator/types.h"

namespace ksan::op {
namespace {

// A computed shape is its rank, whose bit 31 is a flag, and room for eight extents.
constexpr size_t kShapeWords = 9;
constexpr uint64_t kRankMask = 0x7fffffff;

void Check(KsanStatus status) {
  if (status != KSAN_OK) {
    throw Error(ACLNN_ERR_RUNTIME_ERROR, "the stream is not valid, or the device is out of memory");
  }
}

// What the library itself passes to a kernel. The bytes are mapped, not allocated, since they are
// no part of the program's own account of leaks and unused memory.
class SideData {
 public:
  SideData(std::span<const std::byte> values, void* stream)
      : bytes_(values.size() + kSlack), stream_(stream) {
    std::ranges::copy(values, bytes_.begin());
    Check(ksan_map_host(bytes_.data(), bytes_.size(), &address_));
  }
  SideData(const SideData&) = delete;
  ~SideData() { ksan_unmap_host_after(bytes_.data(), stream_); }

  void* address() const { return address_; }
  const uint64_t* words() const { return reinterpret_cast<const uint64_t*>(bytes_.data()); }

 private:
  // On a device more follows, so a short overrun is a warning and not an illegal access.
  static constexpr size_t kSlack = 512;

  std::vector<std::byte> bytes_;
  void* stream_;
  void* address_ = nullptr;
};

class Arguments {
 public:
  explicit Arguments(void* stream) : stream_(stream) {}

  void AddParameter(const char* side, const Parameter& parameter, const Argument& argument) {
    const std::string name = fmt::format("{} {}", side, parameter.name.GetString());
    if (parameter.option != ops::DYNAMIC) {
      pointers_.push_back(argument.empty() ? nullptr : Place(argument.front(), name));
      return;
    }
    // The layout that ListTensorDesc reads.
    std::vector<uint64_t> words(1);
    for (size_t i = 0; i < argument.size(); ++i) {
      const Dims& dims =
          argument[i].storage_shape ? *argument[i].storage_shape : *argument[i].shape;
      words.push_back(dims.size() | (i == 0 ? argument.size() : i) << 32);
      words.insert(words.end(), dims.begin(), dims.end());
      if (dims.empty()) {
        words.push_back(UINT32_MAX);
      }
    }
    words[0] = words.size() * sizeof(uint64_t);
    for (size_t i = 0; i < argument.size(); ++i) {
      const void* address = Place(argument[i], fmt::format("{}[{}]", name, i));
      words.push_back(reinterpret_cast<uint64_t>(address));
    }
    AddSideData(std::as_bytes(std::span(words)), "the list of " + name);
  }

  const SideData& AddSideData(std::span<const std::byte> values, std::string name) {
    const SideData& data = side_data_.emplace_back(values, stream_);
    AddMemory(data.address(), values.size(), std::move(name));
    return data;
  }

  void AddMemory(void* address, uint64_t size, std::string name) {
    pointers_.push_back(address);
    Declare(address, size, std::move(name));
  }

  void Launch(const KsanKernel& kernel, uint32_t blocks) const {
    ksan_declare_extents(extents_.data(), extents_.size());
    ksan_launch(&kernel, blocks, stream_, static_cast<const void*>(pointers_.data()),
                pointers_.size() * sizeof(void*));
  }

 private:
  void* Place(const Tensor& tensor, std::string name) {
    void* address = tensor.address == nullptr && tensor.host_values
                        ? side_data_.emplace_back(*tensor.host_values, stream_).address()
                        : tensor.address;
    Declare(address, tensor.extent.value_or(tensor.Size()), std::move(name));
    return address;
  }

  void Declare(const void* address, uint64_t size, std::string name) {
    if (address != nullptr) {
      extents_.push_back({address, size, names_.emplace_back(std::move(name)).c_str()});
    }
  }

  void* stream_;
  std::vector<void*> pointers_;
  std::vector<KsanExtent> extents_;
  std::deque<std::string> names_;
  std::deque<SideData> side_data_;
};

// What InitValue asks for: one element, or nothing.
std::vector<std::byte> InitialElement(const Parameter& output, ge::DataType type) {
  constexpr ge::DataType kTypes[] = {ge::DT_UINT64, ge::DT_INT64,  ge::DT_UINT32, ge::DT_INT32,
                                     ge::DT_UINT16, ge::DT_INT16,  ge::DT_UINT8,  ge::DT_INT8,
                                     ge::DT_FLOAT,  ge::DT_FLOAT16};
  if (output.initial_values.empty()) {
    return std::vector<std::byte>(output.starts_as_zero ? 1 : 0);
  }
  const size_t column = std::ranges::find(output.types, type) - output.types.begin();
  const ops::ScalarVar& value =
      output.initial_values[column < output.initial_values.size() ? column : 0];
  return EncodeNumber(value.value, kTypes[static_cast<size_t>(value.scalar_type)]);
}

void InitialiseOutputs(const Operator& op, const Call& call, void* stream) {
  for (size_t i = 0; i < op.outputs.size(); ++i) {
    for (const Tensor& output : call.outputs[i]) {
      const std::vector<std::byte> element = InitialElement(op.outputs[i], output.type);
      std::vector<std::byte> bytes(element.empty() ? 0 : output.Size());
      for (size_t at = 0; at < bytes.size(); ++at) {
        bytes[at] = element[at % element.size()];
      }
      if (!bytes.empty()) {
        const KsanCopy copy{output.address, bytes.data(), bytes.size(), 1, 0, 0};
        Check(ksan_copy("InitValue", &copy, stream));
        ksan_run_held_work();
      }
    }
  }
}

void ReadComputedShapes(const Operator& op, Call& call, const uint64_t* words) {
  for (size_t i = 0; i < op.outputs.size(); ++i) {
    if (!op.outputs[i].has_computed_shape) {
      continue;
    }
    const uint64_t rank = words[0] & kRankMask;
    if (rank >= kShapeWords) {
      throw Error(ACLNN_ERR_INNER, "the kernel gave its output {} a shape of {} dimensions",
                  op.outputs[i].name.GetString(), rank);
    }
    for (Tensor& output : call.outputs[i]) {
      output.extent = output.extent.value_or(output.Size());
      output.shape = Dims(words + 1, words + 1 + rank);
    }
    words += kShapeWords;
  }
}

}  // namespace

void Launch(const Operator& op, Call& call, const Tiling& tiling, const KsanKernel& kernel,
            void* workspace, void* stream) {
  if (tiling.initialises_outputs) {
    InitialiseOutputs(op, call, stream);
  }
  Arguments arguments(stream);
  for (size_t i = 0; i < op.inputs.size() + op.outputs.size(); ++i) {
    arguments.AddParameter(i < op.inputs.size() ? "input" : "output", op.At(i), call.At(i));
  }
  const SideData* shapes = nullptr;
  if (const size_t count = std::ranges::count(op.outputs, true, &Parameter::has_computed_shape)) {
    shapes = &arguments.AddSideData(std::vector<std::byte>(count * kShapeWords * sizeof(uint64_t)),
                                    "output shapes");
  }
  arguments.AddMemory(workspace, tiling.workspace_size, "workspace");
  arguments.AddSideData(tiling.data, "tiling data");
  arguments.Launch(kernel, tiling.blocks);
  if (shapes != nullptr) {
    Check(ksan_stream_synchronize(stream));
    ReadComputedShapes(op, call, shapes->words());
  }
}

}  // namespace ksan::op
