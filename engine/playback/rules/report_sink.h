#pragma once

#include "engine/playback/shared/messages.h"

namespace cuestack::playback {

class PlayInstance;

class ReportSink {
public:
    virtual ~ReportSink() = default;
    virtual void take(Report&& report) noexcept = 0;
    /// A play whose cue has actions starts, heard or not. They must land later on this frame, and not within the call.
    virtual void takeActions(const PlayInstance& /*instance*/, Frames /*now*/) noexcept {}
};

} // namespace cuestack::playback
