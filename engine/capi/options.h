#pragma once

#include "engine/capi/results.h"
#include "engine/commands/command_table.h"

#include <array>
#include <cmath>
#include <deque>

namespace cuestack::library {

/// The options of one call, as a `KeyReader` takes them. It points into the game's list. Filling it throws `Refusal`.
class OptionList {
public:
    /// For a call that is no command.
    explicit OptionList(const cuestack_option* options = nullptr) { add(options); }
    OptionList(const OptionList&) = delete;
    OptionList& operator=(const OptionList&) = delete;

    /// Takes now the memory that a call's options can need.
    void reserve();
    /// In place of the last call's, whose memory it uses again. The function's own arguments stand for the first keys
    /// of its command, and win over options of the same keys.
    template <class... Arguments>
    [[gnu::always_inline]] void assign(const CommandType& type, const cuestack_option* options,
                                       Arguments... arguments) {
        clear(&type);
        if (options) add(options);
        if (hasOtherKeys_) refuseKeysOfFiles();
        [[maybe_unused]] int place = 0;
        (addArgument(place++, arguments), ...);
    }
    /// The same for a call that is no command.
    void assign(const cuestack_option* options) {
        clear(nullptr);
        add(options);
    }
    /// Copies all that it points to.
    void keepTexts();
    /// A game's list with its end, as a game can read it: every key and text is where the option points. It lasts until
    /// the next `assign`.
    std::vector<cuestack_option> spellOut(const cuestack_option* options);

    bool has(std::string_view key) const {
        return std::ranges::count(options_.data(), options_.data() + count_, key, &Option::key) > 0;
    }
    /// Those that are the command's own.
    const GivenKeys& given() const { return given_; }
    bool hasOtherKeys() const { return hasOtherKeys_; }
    /// It lasts until the list is changed, or this is called again.
    KeyReader& reader() {
        reader_.restart(all());
        return reader_;
    }

private:
    /// Where a key was found before. Only a key that can never change is noted.
    struct KnownKey {
        const char* key = nullptr;
        const CommandType* type = nullptr;
        int place = 0;
    };

    [[gnu::always_inline]] void clear(const CommandType* type) {
        type_ = type;
        count_ = 0;
        members_.clear();
        textsInUse_ = 0;
        given_.keys = 0;
        hasOtherKeys_ = false;
    }
    void add(const cuestack_option* options);
    void add(const cuestack_option& given);
    void addRecalled(const cuestack_option& marked);
    cuestack_option recalled(const cuestack_option& marked);
    void refuseKeysOfFiles() const;

    // Of two options with one key the later counts, so each of these may give one that is there already.
    [[gnu::always_inline]] Option& optionAt(int place) {
        if (given_.has(place)) return options_[given_.options[place]].renewed();
        given_.add(place, count_);
        return append(type_->keyNames[place], /*isRead=*/true);
    }
    [[gnu::always_inline]] Option& append(std::string_view key, bool isRead) {
        if (count_ == room_) makeRoom(2 * room_ + 8);
        Option& option = options_[count_++];
        option.key = key;
        option.isRead = isRead;
        return option.renewed();
    }
    [[gnu::cold]] void makeRoom(std::size_t count);
    std::span<Option> all() { return {options_.data(), count_}; }
    Option& optionFor(const char* key, KnownKey& known);
    Option& optionFor(std::string_view key);
    Option& memberFor(std::string_view parentKey, std::string_view key);

    [[gnu::always_inline]] void addArgument(int place, const char* text) {
        if (text)
            optionAt(place).value.emplace<std::string_view>(text);
        else if (type_->keys[place].unsetLabel)
            optionAt(place).value = std::monostate();
    }
    [[gnu::always_inline]] void addArgument(int place, bool isOn) {
        const CommandKey& key = type_->keys[place];
        const bool* usual = std::get_if<bool>(&key.defaultValue);
        const bool goesWithoutSaying = usual && *usual == isOn && !key.isRequired() && !given_.has(place);
        if (!goesWithoutSaying) optionAt(place).value.emplace<bool>(isOn);
    }
    [[gnu::always_inline]] void addArgument(int place, double number) {
        optionAt(place).value.emplace<double>(finiteNumber(type_->keys[place].key, number));
    }
    [[gnu::always_inline]] void addArgument(int place, cuestack_play_handle play) {
        setInteger(optionAt(place), static_cast<std::int64_t>(play.number));
    }

    [[gnu::always_inline]] static double finiteNumber(const char* key, double number) {
        return std::isfinite(number) && number >= silenceDb ? number : unusualNumber(key, number);
    }
    [[gnu::cold]] static double unusualNumber(const char* key, double number);
    [[gnu::always_inline]] void setInteger(Option& option, std::int64_t integer) {
        constexpr double largestExact = 0x1p53;
        if (std::abs(option.value.emplace<double>(static_cast<double>(integer))) >= largestExact)
            setDigits(option, integer);
    }
    [[gnu::cold]] void setDigits(Option& option, std::int64_t integer);
    std::string& nextText();

    const CommandType* type_ = nullptr;
    std::vector<Option> options_; ///< Those past the count are left from earlier calls, since that is quicker.
    std::size_t count_ = 0;
    std::size_t room_ = 0;
    std::vector<Option> members_; ///< Those of each option lie together. It never moves once it has one.
    std::size_t textsInUse_ = 0;
    bool hasOtherKeys_ = false;
    GivenKeys given_;
    KeyReader reader_{std::span<Option>()};
    std::deque<std::string> texts_;
    std::array<KnownKey, 64> knownKeys_;
};

} // namespace cuestack::library
