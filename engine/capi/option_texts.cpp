#include "engine/capi/option_texts.h"

#include "engine/base/limits.h"
#include "engine/capi/freed_memory.h"
#include "engine/capi/results.h"
#include "engine/capi/text_store.h"

#include <cstring>
#include <mutex>

namespace cuestack::library {
namespace {

/// It has no destructor, so a game may make options as it exits.
std::mutex& textsMutex() noexcept {
    alignas(std::mutex) static std::byte room[sizeof(std::mutex)];
    static auto* const mutex = new (room) std::mutex;
    return *mutex;
}

// Apart, so that a game's many texts take no room from its keys. A position has no unused member for a hash, so its few
// keys must always find room.
constinit TextStore<4096> lastingKeys;
constinit TextStore<256> lastingPositionKeys;
constinit TextStore<4096> lastingTexts;

/// Guarded by the mutex. When the newer is full, the older is emptied and takes its place.
using RecentStore = TextStore<8192>;
constinit std::array<RecentStore, 2> recentTexts;
constinit std::size_t newerRecent = 0;

/// The copy that was last found for each address, by its low bits. Most keys are literals, so it is usually right.
constinit std::array<std::atomic<const char*>, 1024> likelyCopies{};

std::atomic<const char*>& likelyCopyOf(const char* text) noexcept {
    return likelyCopies[reinterpret_cast<std::uintptr_t>(text) % likelyCopies.size()];
}

template <class Store>
[[gnu::noinline]] const char* findOrAddLasting(Store& store, const char* given) noexcept {
    const std::string_view text = given;
    const std::uint64_t hash = quickHashOf(text);
    const char* copy = store.find(text, hash);
    if (!copy && text.size() <= 2 * limits::nameBytes && store.hasRoomFor(text)) {
        const std::lock_guard lock(textsMutex());
        copy = store.find(text, hash);
        if (!copy && store.hasRoomFor(text)) copy = store.add(text, hash);
    }
    if (copy) likelyCopyOf(given).store(copy, std::memory_order_release);
    return copy;
}

/// Null when there is no room for one. It may lie in another store.
template <class Store>
[[gnu::always_inline]] inline const char* lastingCopyOf(Store& store, const char* text) noexcept {
    const char* likely = likelyCopyOf(text).load(std::memory_order_acquire);
    return likely && std::strcmp(likely, text) == 0 ? likely : findOrAddLasting(store, text);
}

/// These travel as doubles, and without this bit they are never a NaN, which a language may rewrite.
constexpr std::uint64_t notNan = ~(std::uint64_t{1} << 62);

std::uint64_t recentHashOf(std::string_view text) noexcept {
    return quickHashOf(text) & notNan;
}

/// With the mutex held.
void noteRecent(std::string_view text, std::uint64_t hash) noexcept {
    if (text.size() >= RecentStore::mostBytes || recentTexts[newerRecent].find(text, hash)) return;
    if (!recentTexts[newerRecent].hasRoomFor(text)) recentTexts[newerRecent ^= 1].clear();
    recentTexts[newerRecent].add(text, hash);
}

/// Ties a mark to the pointer that it stands for, so that it is void once a game has set another.
std::uint64_t checkOf(const char* pointer, std::uint64_t salt) noexcept {
    const std::array<std::uint64_t, 2> words{reinterpret_cast<std::uintptr_t>(pointer), salt};
    return (quickHashOf({reinterpret_cast<const char*>(words.data()), sizeof words}) & notNan) | 1;
}

/// Stands for a text that the option has no room for.
struct Fingerprint {
    static constexpr int checkBits = 32;
    static constexpr std::uint64_t checkMask = (std::uint64_t{1} << checkBits) - 1;
    static constexpr std::size_t longestBytes = (std::size_t{1} << 30) - 1;

    std::uint64_t hash = 0;
    std::uint64_t sizeAndCheck = 0;

    static Fingerprint take(const char* given) noexcept {
        const std::string_view text = given;
        if (text.size() > longestBytes) return {};
        const std::uint64_t hash = recentHashOf(text);
        const std::lock_guard lock(textsMutex());
        noteRecent(text, hash);
        return {hash, std::uint64_t{text.size()} << checkBits | (checkOf(given, hash) & checkMask)};
    }

    bool isOf(const char* pointer) const noexcept { return ((sizeAndCheck ^ checkOf(pointer, hash)) & checkMask) == 0; }

    /// False when the text is gone.
    bool recall(const char* pointer, std::string& text) const {
        const auto size = static_cast<std::size_t>(sizeAndCheck >> checkBits);
        text.resize(size);
        const std::lock_guard lock(textsMutex());
        const char* copy = recentTexts[newerRecent].find(size, hash);
        if (!copy) copy = recentTexts[newerRecent ^ 1].find(size, hash);
        if (copy)
            std::copy_n(copy, size, text.data());
        else if (!readUnlessFreed(pointer, text) || recentHashOf(text) != hash)
            return false;
        noteRecent(text, hash);
        return true;
    }
};

constexpr std::uint64_t heldTextSalt = 1;

std::uint64_t bitsOf(double number) noexcept {
    return std::bit_cast<std::uint64_t>(number);
}

/// False when the key has taken `numbers[1]` and `numbers[2]`.
bool keepKey(cuestack_option& option, const char* key) noexcept {
    if (!key) return true;
    option.key = lastingCopyOf(lastingKeys, key);
    if (option.key) return true;
    const Fingerprint print = Fingerprint::take(option.key = key);
    option.numbers[1] = std::bit_cast<double>(print.hash);
    option.numbers[2] = std::bit_cast<double>(print.sizeAndCheck);
    return false;
}

void keepText(cuestack_option& option, const char* given, bool hasAllNumbers) noexcept {
    option.text = lastingCopyOf(lastingTexts, given);
    if (option.text) return;
    const std::string_view text = option.text = given;
    if (hasAllNumbers && text.size() < sizeof option.numbers) {
        std::memcpy(option.numbers, text.data(), text.size());
        option.integer = static_cast<std::int64_t>(checkOf(option.text, heldTextSalt));
        return;
    }
    const Fingerprint print = Fingerprint::take(given);
    option.numbers[0] = std::bit_cast<double>(print.hash);
    option.integer = static_cast<std::int64_t>(print.sizeAndCheck);
}

[[noreturn]] void refuseLost(const std::string& what) {
    throw Refusal(CUESTACK_BAD_ARGUMENT,
                  what + " was freed, and the option was left unused too long for its copy to be kept; make it again");
}

} // namespace

bool isLastingKey(const char* key) noexcept {
    return lastingKeys.holds(key) || lastingPositionKeys.holds(key) || lastingTexts.holds(key);
}

const char* recallKey(const cuestack_option& option, std::string& room) {
    const Fingerprint print{bitsOf(option.numbers[1]), bitsOf(option.numbers[2])};
    if (!print.isOf(option.key)) return option.key;
    if (!print.recall(option.key, room)) refuseLost("the key of an option");
    return room.c_str();
}

const char* recallText(const cuestack_option& option, std::string& room) {
    const auto mark = static_cast<std::uint64_t>(option.integer);
    if (mark == checkOf(option.text, heldTextSalt)) return reinterpret_cast<const char*>(option.numbers);
    const Fingerprint print{bitsOf(option.numbers[0]), mark};
    if (!print.isOf(option.text)) return option.text;
    if (!print.recall(option.text, room)) refuseLost("the text of the option " + inQuotes(recallKey(option, room)));
    return room.c_str();
}

} // namespace cuestack::library

using namespace cuestack::library;

cuestack_option cuestack_number(const char* key, double number) {
    cuestack_option option{.type = CUESTACK_OPTION_NUMBER, .numbers = {number}};
    keepKey(option, key);
    return option;
}

cuestack_option cuestack_integer(const char* key, int64_t integer) {
    cuestack_option option{.type = CUESTACK_OPTION_INTEGER, .integer = integer};
    keepKey(option, key);
    return option;
}

cuestack_option cuestack_flag(const char* key, int isOn) {
    cuestack_option option{.type = CUESTACK_OPTION_FLAG, .integer = isOn != 0 ? 1 : 0};
    keepKey(option, key);
    return option;
}

cuestack_option cuestack_text(const char* key, const char* text) {
    cuestack_option option{.type = CUESTACK_OPTION_TEXT};
    const bool hasAllNumbers = keepKey(option, key);
    if (text) keepText(option, text, hasAllNumbers);
    return option;
}

cuestack_option cuestack_position(const char* key, double x, double y, double z) {
    const char* copy = key ? lastingCopyOf(lastingPositionKeys, key) : nullptr;
    return {.key = key && !copy ? "(one of too many keys for a position)" : copy,
            .type = CUESTACK_OPTION_POSITION,
            .numbers = {x, y, z}};
}
