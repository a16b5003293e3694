#include "sdk/acl/capture.h"

#include <fstream>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/abi/compiler.h"
#include "sdk/acl/call.h"
#include "sdk/acl/context.h"
#include "sdk/acl/stream.h"

namespace ksan::acl {
namespace {

struct Capture {
  std::shared_ptr<Graph> graph = std::make_shared<Graph>();
  aclmdlRI handle = nullptr;
  aclmdlRICaptureMode mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
  std::thread::id thread = std::this_thread::get_id();
};

struct CapturedStream {
  std::shared_ptr<Capture> capture;
  size_t lane;
};

struct CapturedEvent {
  std::shared_ptr<Capture> capture;
  Graph::Mark mark;
};

struct Captures {
  std::mutex mutex;
  std::map<aclrtStream, CapturedStream> streams;
  std::map<aclrtEvent, CapturedEvent> events;
  std::map<aclmdlRI, std::shared_ptr<Graph>> finished;
  uintptr_t last_handle = 0x6700000;  // Never reused, so that a stale one is known as such.
};

thread_local aclmdlRICaptureMode thread_mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;

template <typename Use>
auto WithCaptures(Use use) {
  auto& captures = Lasting<Captures>();
  const std::lock_guard lock(captures.mutex);
  return use(captures);
}

template <typename Map>
auto* Find(Map& map, void* handle) {
  const auto found = map.find(handle);
  return found != map.end() ? &found->second : nullptr;
}

int CaptureLaunch(const KsanKernel* kernel, uint64_t blocks, void* stream, const void* arguments,
                  size_t size) {
  if (!IsCapturing(stream)) {
    return 0;
  }
  const std::string bytes(static_cast<const char*>(arguments), size);
  const auto launch = [kernel, blocks, bytes](aclrtStream on) {
    ksan_launch(kernel, blocks, on, bytes.data(), bytes.size());
  };
  return CaptureWork(stream, kernel->symbol, launch) ? 1 : 0;
}

void RequireMode(aclmdlRICaptureMode mode) {
  Require(static_cast<uint32_t>(mode) <= ACL_MODEL_RI_CAPTURE_MODE_RELAXED,
          ACL_ERROR_RT_PARAM_INVALID, "mode is not an aclmdlRICaptureMode");
}

std::shared_ptr<Graph> FindGraph(aclmdlRI handle) {
  RequireNotNull(handle, "modelRI");
  return WithCaptures([&](Captures& all) {
    for (const auto& [stream, captured] : all.streams) {
      Require(captured.capture->handle != handle, ACL_ERROR_RT_MODEL_CAPTURED,
              "the capture of modelRI has not ended");
    }
    const auto* graph = Find(all.finished, handle);
    if (graph == nullptr) {
      Fail(ACL_ERROR_RT_INVALID_HANDLE, "modelRI was never made, or has been destroyed");
    }
    return *graph;
  });
}

}  // namespace

bool IsCapturing(aclrtStream stream) {
  return WithCaptures([&](Captures& all) { return all.streams.contains(stream); });
}

bool CaptureWork(aclrtStream stream, const char* name, const Graph::Work& work) {
  return WithCaptures([&](Captures& all) {
    const CapturedStream* on = Find(all.streams, stream);
    if (on != nullptr) {
      on->capture->graph->Add(on->lane, name, work);
    }
    return on != nullptr;
  });
}

bool CaptureRecord(aclrtEvent event, aclrtStream stream) {
  return WithCaptures([&](Captures& all) {
    all.events.erase(event);
    const CapturedStream* on = Find(all.streams, stream);
    if (on != nullptr) {
      all.events[event] = {on->capture, on->capture->graph->Record(on->lane)};
    }
    return on != nullptr;
  });
}

bool CaptureWait(aclrtStream stream, aclrtEvent event) {
  return WithCaptures([&](Captures& all) {
    const CapturedStream* on = Find(all.streams, stream);
    const CapturedEvent* awaited = Find(all.events, event);
    if (awaited == nullptr) {
      Require(on == nullptr, ACL_ERROR_RT_CAPTURE_DEPENDENCY,
              "the stream is being captured, and the event was not recorded in that capture");
      return false;
    }
    Graph& graph = *awaited->capture->graph;
    if (on == nullptr) {
      Require(stream != nullptr, ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT,
              "the default stream cannot join a capture");
      on = &(all.streams[stream] = {awaited->capture, graph.AddLane()});
    }
    Require(on->capture == awaited->capture, ACL_ERROR_STREAM_CAPTURE_CONFLICT,
            "the stream and the event belong to different captures");
    graph.Wait(on->lane, awaited->mark);
    return true;
  });
}

void RequireStreamNotCapturing(aclrtStream stream) {
  Require(!IsCapturing(stream), ACL_ERROR_RT_STREAM_CAPTURED, "the stream is being captured");
}

void RequireEventNotCaptured(aclrtEvent event) {
  Require(!WithCaptures([&](Captures& all) { return all.events.contains(event); }),
          ACL_ERROR_RT_EVENT_CAPTURED, "the event was recorded in a capture that has not ended");
}

void RequireUnsafeCallAllowed(aclError otherwise) {
  WithCaptures([&](Captures& all) {
    for (const auto& [stream, captured] : all.streams) {
      // The modes are numbered from the strictest.
      const aclmdlRICaptureMode laxer = std::max(captured.capture->mode, thread_mode);
      const bool is_own = captured.capture->thread == std::this_thread::get_id();
      Require(is_own ? laxer == ACL_MODEL_RI_CAPTURE_MODE_RELAXED
                     : laxer != ACL_MODEL_RI_CAPTURE_MODE_GLOBAL,
              otherwise,
              "the capture mode forbids synchronous copies and fills, and pageable memory");
    }
  });
}

ACL_API aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode) {
  return Call(__func__, [&] {
    RequireNotNull(stream, "stream");
    RequireMode(mode);
    RequireOwnStream(stream);
    ksan_set_launch_hook(CaptureLaunch);
    WithCaptures([&](Captures& all) {
      const auto capture = std::make_shared<Capture>();
      capture->handle = reinterpret_cast<aclmdlRI>(all.last_handle += 16);
      capture->mode = mode;
      Require(all.streams.insert({stream, {capture, 0}}).second, ACL_ERROR_RT_STREAM_CAPTURED,
              "the stream is already being captured");
    });
  });
}

ACL_API aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI* modelRI) {
  return Call(__func__, [&] {
    RequireNotNull(stream, "stream");
    if (modelRI == nullptr) {
      throw Failure{ACL_ERROR_INVALID_PARAM, "modelRI is null"};
    }
    *modelRI = nullptr;
    WithCaptures([&](Captures& all) {
      const CapturedStream* on = Find(all.streams, stream);
      if (on == nullptr) {
        Fail(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "the stream is not being captured");
      }
      Require(on->lane == 0, ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED,
              "the capture began on another stream");
      const std::shared_ptr<Capture> capture = on->capture;
      Require(capture->mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED ||
                  capture->thread == std::this_thread::get_id(),
              ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD, "the capture began on another thread");
      const auto belongs = [&](const auto& entry) { return entry.second.capture == capture; };
      std::erase_if(all.streams, belongs);
      std::erase_if(all.events, belongs);
      Require(capture->graph->IsJoined(), ACL_ERROR_RT_STREAM_UNJOINED,
              "the stream has not waited for all the work of the streams that joined its capture");
      all.finished[*modelRI = capture->handle] = capture->graph;
    });
  });
}

ACL_API aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus* status,
                                        aclmdlRI* modelRI) {
  return Call(__func__, [&] {
    RequireNotNull(stream, "stream");
    Require(status != nullptr || modelRI != nullptr, ACL_ERROR_INVALID_PARAM,
            "status and modelRI are both null");
    aclmdlRI handle = WithCaptures([&](Captures& all) {
      const CapturedStream* on = Find(all.streams, stream);
      return on != nullptr ? on->capture->handle : nullptr;
    });
    if (status != nullptr) {
      *status =
          handle != nullptr ? ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE : ACL_MODEL_RI_CAPTURE_STATUS_NONE;
    }
    if (modelRI != nullptr) {
      *modelRI = handle;
    }
  });
}

ACL_API aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode* mode) {
  return Call(__func__, [&] {
    RequireNotNull(mode, "mode");
    RequireMode(*mode);
    std::swap(*mode, thread_mode);
  });
}

ACL_API aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
  return Call(__func__, [&] {
    RequireCurrentDevice();
    RequireOwnStream(stream);
    RequireStreamNotCapturing(stream);
    FindGraph(modelRI)->Run(stream);
  });
}

ACL_API aclError aclmdlRIDebugJsonPrint(aclmdlRI modelRI, const char* path, uint32_t /*flags*/) {
  return Call(__func__, [&] {
    RequireNotNull(path, "path");
    const std::string text = FindGraph(modelRI)->Describe();
    Require((std::ofstream(path) << text << '\n'
                                 << std::flush)
                .good(),
            ACL_ERROR_INVALID_FILE, std::string("cannot write ") + path);
  });
}

ACL_API aclError aclmdlRIDestroy(aclmdlRI modelRI) {
  return Call(__func__, [&] {
    const std::shared_ptr<Graph> last = FindGraph(modelRI);
    WithCaptures([&](Captures& all) { all.finished.erase(modelRI); });
  });
}

}  // namespace ksan::acl
