#pragma once

#include "engine/base/problem.h"
#include "engine/commands/key_reader.h"

#include <cuestack/cuestack.h>

#include <stdexcept>

/// What is behind the installed headers.
namespace cuestack::library {

/// Reaches the game as a `cuestack_result`.
class Refusal : public std::runtime_error {
public:
    Refusal(cuestack_status kind, const std::string& message) : std::runtime_error(message), status(kind) {}

    cuestack_status status;
};

inline constexpr cuestack_result success{CUESTACK_OK, ""};

/// Keeps the message until this thread's next result that has one.
cuestack_result resultOf(cuestack_status status, const char* message) noexcept;

/// No exception gets past it. `work` may return a result of its own.
template <class Work>
cuestack_result guarded(const Work& work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return success;
        } else {
            return work();
        }
    } catch (const Refusal& refusal) {
        return resultOf(refusal.status, refusal.what());
    } catch (const BadOption& fault) {
        return resultOf(CUESTACK_BAD_ARGUMENT, fault.what());
    } catch (const std::exception& error) {
        return resultOf(CUESTACK_FAILED, error.what());
    } catch (...) {
        return {CUESTACK_FAILED, "a callback threw an exception"};
    }
}

/// Throws `Refusal` for null.
const char* required(const char* text, const char* what);

/// The first few dozen of this severity, a line each.
std::string linesOf(const Problems& problems, Severity severity);

/// Writes a result where the game has asked for it.
template <class T>
void give(T* place, const std::type_identity_t<T>& value) noexcept {
    if (place) *place = value;
}

} // namespace cuestack::library
