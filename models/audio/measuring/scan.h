#pragma once

#include "models/audio/measuring/measurements.h"

namespace cuestack {

/// Listens to a sound a block at a time, so that a long one can be put aside and taken up again.
/// Every call throws `AudioFileError`.
class Scan {
public:
    virtual ~Scan() = default;

    /// Hears a block. False once there are no more.
    virtual bool advance() = 0;
    virtual Measurements finish() = 0;
};

} // namespace cuestack
