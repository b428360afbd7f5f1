#pragma once

// Takes the place of RE2's util/logging.h in the runtime. That one writes through a string stream, which brings in the
// whole of the C++ locales. The engine asks RE2 to be quiet, and reads its errors from the pattern.
#define UTIL_LOGGING_H_

#include <cassert>
#include <cstdlib>
#include <string>

struct UnreadLog {
    template <class T>
    const UnreadLog& operator<<(const T& /*value*/) const {
        return *this;
    }
};

#define LOG(severity) UnreadLog()
#define DCHECK(condition) assert(condition)
#define DCHECK_EQ(one, other) assert((one) == (other))
#define DCHECK_NE(one, other) assert((one) != (other))
#define DCHECK_LE(one, other) assert((one) <= (other))
#define DCHECK_LT(one, other) assert((one) < (other))
#define DCHECK_GE(one, other) assert((one) >= (other))
#define DCHECK_GT(one, other) assert((one) > (other))
