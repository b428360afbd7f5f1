#pragma once

#include "engine/devices/live/device_list.h"

#include <dlfcn.h>

#include <string>

namespace cuestack {

/// A library of the player's system, loaded on first use so that a game starts without it. It is never unloaded, since
/// a thread may hang inside it. Both calls throw `DeviceError`.
class SystemLibrary {
public:
    SystemLibrary(const char* label, const char* file) : label_(label), handle_(checked(dlopen(file, RTLD_NOW))) {}

    void* find(const char* function) const { return checked(dlsym(handle_, function)); }

private:
    void* checked(void* found) const {
        if (found) return found;
        const char* cause = dlerror();
        throw DeviceError(std::string(label_) + "'s library could not be loaded (" + (cause ? cause : "") + ").");
    }

    const char* label_;
    void* handle_;
};

} // namespace cuestack

/// A member that is called as the function is, in a struct that starts with a `SystemLibrary library`.
#define CUESTACK_LOADED(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.find(#name))
