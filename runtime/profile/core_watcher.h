// Counts what one core does for one block, and turns it into steps.
#pragma once

#include "runtime/core/observer.h"
#include "runtime/profile/recorder.h"

namespace ksan::runtime::profiling {

class CoreWatcher final : public CoreObserver {
 public:
  CoreWatcher(Recorder& recorder, Core& core);

  bool wants_every_scalar_access() const override { return true; }
  void Computes(const Computation& computation) override { computation_ = computation; }
  void Ran(const char* name, const shadow::Event& event) override;
  void Checked(const shadow::Event& event) override;
  void Synchronized(const SyncStep& sync) override;
  void EndBlock() override;

 private:
  Step StepOf(Step::Kind kind, const shadow::Stamp& by) const;
  Recorder::Key KeyOf(const char* name, const shadow::Stamp& by, uint32_t variant) const;

  void CountArithmetic(const shadow::Event& event, const Computation& computation, Step& step);
  void CountMove(const shadow::Event& event, Step& step);
  void CountUbAccesses(const shadow::Event& event);
  void AddImplicitWaits(const shadow::Event& event, const Step& instruction);

  Recorder& recorder_;
  Core& core_;
  const uint32_t run_;
  // Of the instruction that is running.
  const char* name_ = "";
  std::optional<Computation> computation_;
  shadow::Clock before_check_;
};

}  // namespace ksan::runtime::profiling
