// The C interface to Matmul.
#include "runtime/matmul/client.h"

namespace ksan::runtime::matmul {
namespace {

template <typename Object, typename... Arguments>
KsanMatmul* Make(Core& core, const Arguments&... arguments) {
  auto& objects = BlockState::Of(core).objects;
  return objects.emplace_back(std::make_unique<Object>(core, arguments...)).get();
}

// The object that a kernel's call is made on. Reports name that call.
template <typename Object = KsanMatmul>
class Called {
 public:
  Called(KsanMatmul* object, const char* call)
      : scope_(Core::Current(), call), object_(static_cast<Object*>(object)) {
    if (object == nullptr) {
      Core::Current().EndLaunch(
          {.kind = report::Kind::kInvalidParameter,
           .notes = {{"the Matmul has not been set up by REGIST_MATMUL_OBJ or Init"}}},
          KSAN_KERNEL_FAULT);
    }
  }
  Object* operator->() const { return object_; }

 private:
  Scope scope_;
  Object* object_;
};

}  // namespace

KSAN_API KsanMatmul* ksan_matmul_open(const KsanMatmulType* type) {
  return Make<Engine>(Core::Current(), *type);
}

KSAN_API void ksan_matmul_serve(const KsanMatmulType* types, const KsanMatmulTiling* const* tilings,
                                uint32_t objects, KsanMatmulMemory start) {
  Core& core = Core::Current();
  const Scope scope(core, "REGIST_MATMUL_OBJ");
  // On the heap, since a launch that is ended does not unwind this stack.
  auto& server = BlockState::Of(core).server;
  server = std::make_shared<Server>(core, std::span(types, objects), tilings, start);
  server->Serve();
}

KSAN_API void ksan_matmul_connect(uint64_t system_workspace) {
  Core& core = Core::Current();
  const Scope scope(core, "REGIST_MATMUL_OBJ");
  auto& connection = BlockState::Of(core).connections[core.subblock_index()];
  if (connection != nullptr) {
    core.EndLaunch({.kind = report::Kind::kInvalidParameter,
                    .notes = {{"a kernel has one REGIST_MATMUL_OBJ, for all of its objects"}}},
                   KSAN_KERNEL_FAULT);
  }
  connection = std::make_shared<Connection>(core, system_workspace);
}

KSAN_API void ksan_matmul_disconnect() {
  Core& core = Core::Current();
  const Scope scope(core, "REGIST_MATMUL_OBJ");
  Connection::Of(core)->Close();
}

KSAN_API KsanMatmul* ksan_matmul_client(const KsanMatmulType* type, const KsanMatmulTiling* tiling,
                                        uint32_t object) {
  return Make<Client>(Core::Current(), *type, tiling, object);
}

KSAN_API KsanMatmulMemory ksan_matmul_init(KsanMatmul* matmul, const KsanMatmulTiling* tiling,
                                           KsanMatmulMemory start) {
  return Called(matmul, "Init")->Init(*tiling, start);
}

KSAN_API void ksan_matmul_set_hf32(KsanMatmul* matmul, int is_on, int rounds_away) {
  Called(matmul, "SetHF32")->SetHf32(is_on != 0, rounds_away != 0);
}

KSAN_API int ksan_matmul_iterate(KsanMatmul* matmul, KsanMatmulInputs* inputs,
                                 const KsanMatmulCall* call) {
  return Called(matmul, "Iterate")->Iterate(*inputs, *call) ? 1 : 0;
}

KSAN_API void ksan_matmul_get(KsanMatmul* matmul, KsanMatmulInputs* inputs,
                              const KsanMatmulCall* call) {
  Called(matmul, "GetTensorC")->Get(*inputs, *call);
}

KSAN_API void ksan_matmul_iterate_all(KsanMatmul* matmul, KsanMatmulInputs* inputs,
                                      const KsanMatmulCall* call) {
  Called(matmul, "IterateAll")->IterateAll(*inputs, *call);
}

KSAN_API void ksan_matmul_iterate_batch(KsanMatmul* matmul, KsanMatmulInputs* inputs,
                                        const KsanMatmulCall* call) {
  Called(matmul, call->batch_loops != 0 ? "IterateNBatch" : "IterateBatch")
      ->IterateBatch(*inputs, *call);
}

KSAN_API void ksan_matmul_end(KsanMatmul* matmul) { Called(matmul, "End")->End(); }

KSAN_API void ksan_matmul_stage(KsanMatmul* client, KsanMatmulSetting which,
                                KsanMatmulOperand* operand) {
  Called<Client>(client, "Matmul")->Stage(which, *operand);
}

KSAN_API void ksan_matmul_announce(KsanMatmul* client, KsanMatmulInputs* inputs,
                                   const char* setter) {
  Called<Client>(client, setter)->Announce(*inputs, setter);
}

KSAN_API void ksan_matmul_wait(KsanMatmul* client) {
  Called<Client>(client, "WaitIterateAll")->Wait();
}

KSAN_API uint64_t ksan_matmul_fetch(KsanMatmul* client, const KsanMatmulCall* call,
                                    uint64_t* elements) {
  return Called<Client>(client, "GetTensorC")->Fetch(*call, *elements);
}

}  // namespace ksan::runtime::matmul
