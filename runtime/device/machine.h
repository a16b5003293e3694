// All that one process has of the modelled machine.
#pragma once

#include "report/channel.h"
#include "runtime/device/global_memory.h"
#include "runtime/device/places.h"
#include "runtime/device/streams.h"
#include "shadow/shadow.h"

namespace ksan::runtime {

class Observer;
class TimelineKeeper;

class Machine final : public shadow::Outlet {
 public:
  // With no channel, the process runs unchecked.
  explicit Machine(std::unique_ptr<report::Channel> channel);
  ~Machine();

  const KsanChip& chip() const { return chip_; }
  // Until the first launch, the default chip gives way to one that the program was built for.
  void AdoptArch(uint32_t arch);
  void SettleChip() { may_change_chip_ = false; }
  GlobalMemory& memory() { return memory_; }
  Streams& streams() { return streams_; }
  Places& places() { return places_; }
  shadow::Shadow& shadow() { return shadow_; }
  // Null unless a profile or timelines are asked for.
  Observer* observer() const { return observer_.get(); }
  bool is_checked() const { return channel_ != nullptr; }
  // How many threads a launch may use.
  uint32_t jobs() const { return jobs_; }

  // Begins a host call, or a task if there is a stream, and returns the stamp of its accesses.
  shadow::Stamp BeginCall(const char* api, int32_t device, Stream* stream);
  void NoteMemoryCall();
  void Free(Allocation& allocation, const shadow::Stamp& by);
  void ReportIllegalFree(const shadow::Stamp& by, uint64_t address);

  // Reports why a call or a launch could not be carried out, even to a user without `ksan`.
  void Refuse(report::Finding finding);

  // The variables and constants of device code.
  void AddDeviceGlobal(shadow::Range bytes) { device_globals_.Assign(bytes, {}); }
  void RemoveDeviceGlobal(shadow::Range bytes) { device_globals_.Erase(bytes); }
  bool IsDeviceGlobal(shadow::Range bytes) const { return device_globals_.Covers(bytes); }

  void FinishProcess();

  // On the user's terminal, until the next message.
  void ShowProgress(const report::Progressed& progress);
  void HideProgress();

  void TakeTurn() override;
  void Send(const report::Message& message) override;
  report::Stack StackOf(shadow::PlaceId place) const override { return places_.StackOf(place); }
  std::string OperationOf(shadow::PlaceId place) const override {
    return places_.OperationOf(place);
  }
  std::string HowToOrder(shadow::Relation relation, const shadow::Stamp& first,
                         const shadow::Stamp& second, shadow::Space space) const override;
  std::string HowToFlush(bool reader_is_stale) const override;
  std::optional<report::Timeline> TimelineOf(const shadow::Stamp& first,
                                             const shadow::Stamp& second,
                                             shadow::Space space) const override;
  std::vector<report::Area> AreasIn(const shadow::Region& memory) const override;

 private:
  std::unique_ptr<report::Channel> channel_;
  shadow::Shadow shadow_;
  KsanChip chip_{};
  bool may_change_chip_ = false;
  GlobalMemory memory_;
  Streams streams_;
  Places places_;
  shadow::RangeMap<std::monostate> device_globals_;
  std::unique_ptr<Observer> observer_;
  TimelineKeeper* timelines_ = nullptr;  // The observer, if it is one.
  uint32_t jobs_ = 1;
  bool shows_progress_ = false;
  uint32_t host_calls_ = 0;
  bool has_memory_call_ = false;
};

}  // namespace ksan::runtime
