// The annotations that carry facts from the source to the IR passes. Arguments are integers.
#pragma once

#include <string_view>

namespace ksan::plugin::annotation {

// From the keywords in ksan/language.h.
constexpr std::string_view kKernel = "ksan.kernel";
constexpr std::string_view kDevice = "ksan.device";
constexpr std::string_view kHost = "ksan.host";
constexpr std::string_view kCores = "ksan.cores";  // Cube cores, vector cores, is mixed.
constexpr std::string_view kBlockLocal = "ksan.block_local";
// On a kernel's parameter, also through HAVE_WORKSPACE.
constexpr std::string_view kWorkspace = "ksan.workspace";

// From the frontend.
constexpr std::string_view kDynamicInitialiser = "ksan.dynamic";
// On a kernel's struct parameter, which may be passed by address: its size and alignment.
constexpr std::string_view kObject = "ksan.object";
// On a function that only one type of core has a use for.
constexpr std::string_view kForCube = "ksan.for_cube";
constexpr std::string_view kForVector = "ksan.for_vector";
// On the headers' function that prepares the system's workspace for a mixed kernel.
constexpr std::string_view kClearsWorkspace = "ksan.clears_workspace";
// On a vendor's function that has been given its hook, and on one whose hook asks who called it.
constexpr std::string_view kHooked = "ksan.hooked";
constexpr std::string_view kAsksCaller = "ksan.asks_caller";

// A tensor is three arguments: its kind, its offset, and for the vendor's a second offset.
enum TensorKind {
  kLocal,
  kGlobal,
  kVendorLocal,  // The offsets of its address and of its buffer's handle.
  kVendorGlobal  // The offsets of its address and of its origin.
};
// On an API function, followed by its name. A method has the tensors of `this` as arguments.
constexpr std::string_view kCall = "ksan.call:";
// On an API's parameter: the tensors in it or behind it.
constexpr std::string_view kTensorsInside = "ksan.tensors_inside";
constexpr std::string_view kTensorsBehind = "ksan.tensors_behind";

}  // namespace ksan::plugin::annotation
