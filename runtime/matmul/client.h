// A Matmul on a vector core, which has its block's cube core do the work.
//
// Settings wait for the next call that computes. A synchronous call then waits for the server's
// PIPE_FIX; an asynchronous one orders nothing until its own wait.
#pragma once

#include "runtime/matmul/connection.h"
#include "runtime/matmul/server.h"

namespace ksan::runtime::matmul {

class Client final : public KsanMatmul {
 public:
  Client(Core& core, const KsanMatmulType& type, const KsanMatmulTiling* tiling, uint32_t object);

  KsanMatmulMemory Init(const KsanMatmulTiling& tiling, KsanMatmulMemory start) override;
  void SetHf32(bool is_on, bool rounds_away) override;
  bool Iterate(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override;
  void Get(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override;
  void IterateAll(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override;
  void IterateBatch(KsanMatmulInputs& inputs, const KsanMatmulCall& call) override;
  void End() override;

  void Stage(KsanMatmulSetting which, KsanMatmulOperand& operand);
  void Announce(KsanMatmulInputs& inputs, const char* setter);
  void Wait();
  uint64_t Fetch(const KsanMatmulCall& call, uint64_t& elements);

 private:
  using Work = Server::Work;

  Connection& connection();
  void Post(Message message);
  std::optional<Settings> TakeSettings(KsanMatmulInputs& inputs);
  // Waits if the call is synchronous, and then brings a result for UB there.
  void Request(Work work, const std::optional<Settings>& settings, KsanMatmulCall call);
  void LeaveInWorkspace(const KsanMatmulInputs& inputs, KsanMatmulCall& call);
  void CopyToUb(const KsanLocalTensor& to, uint64_t from);

  Core& core_;
  const KsanMatmulType type_;
  const uint32_t object_;
  // With both inputs shared, the first vector core speaks for the two.
  const bool is_silent_;
  KsanMatmulTiling tiling_{};
  std::map<KsanMatmulSetting, Connection::Slot> staged_;
  uint32_t discarded_ = 0;  // KsanMatmulSetting bits.
  const char* discarded_by_ = nullptr;

  bool is_synchronous_ = false;
  uint64_t tiles_left_ = 0;
  // Of an asynchronous call that leaves its results in the workspace.
  std::optional<std::pair<KsanMatmulInputs, KsanMatmulCall>> unfetched_;
  uint64_t fetched_ = 0;
};

}  // namespace ksan::runtime::matmul
