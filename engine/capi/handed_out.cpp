#include "engine/capi/handed_out.h"

#include <utility>

namespace cuestack::library {
namespace {

constinit thread_local HandedOut* threadsOwn = nullptr;
constinit thread_local bool hasThreadEnded = false;

struct FreesAtThreadEnd {
    ~FreesAtThreadEnd() {
        delete std::exchange(threadsOwn, nullptr);
        hasThreadEnded = true;
    }
};

} // namespace

HandedOut& handedOut() {
    if (!hasThreadEnded) thread_local const FreesAtThreadEnd freer;
    if (!threadsOwn) threadsOwn = new HandedOut;
    return *threadsOwn;
}

} // namespace cuestack::library
