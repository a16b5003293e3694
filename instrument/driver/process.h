// Child processes and temporary files, none of which outlive the driver.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

#include "instrument/driver/options.h"

namespace ksan::driver {

// From here on, a signal that would end the driver goes to its children and unwinds its stack.
void DeferSignals();
// Ends the driver by the deferred signal, if there was one.
void RaiseDeferredSignal();

class Process {
 public:
  // Standard error goes to the file `log`, unless that is empty.
  Process(const Arguments& command, bool verbose, const std::filesystem::path& log = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Whether it succeeded. Throws if it crashed, or if the driver was interrupted.
  bool Wait();

 private:
  std::string name_;
  pid_t id_ = 0;
};

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  // A fresh name that ends in `name`.
  std::filesystem::path NewFile(const std::string& name);

 private:
  std::filesystem::path path_;
  int files_ = 0;
};

// Empty if there is no such file.
std::string ReadFile(const std::filesystem::path& path);

}  // namespace ksan::driver
