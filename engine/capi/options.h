#pragma once

#include "engine/capi/results.h"
#include "engine/commands/command_table.h"

#include <forward_list>

namespace cuestack::library {

/// A function's own argument, which stands for one of the first keys of its command.
struct Argument : cuestack_option {
    Argument(const char* name) : cuestack_option{.type = CUESTACK_OPTION_TEXT, .text = name} {}
    Argument(bool isOn) : cuestack_option{.type = CUESTACK_OPTION_FLAG, .integer = isOn ? 1 : 0} {}
    Argument(double value) : cuestack_option{.type = CUESTACK_OPTION_NUMBER, .numbers = {value}} {}
    Argument(cuestack_play_handle play)
        : cuestack_option{.type = CUESTACK_OPTION_INTEGER, .integer = static_cast<std::int64_t>(play.number)} {}
};

using Arguments = std::initializer_list<Argument>;

/// The options of one call, as a `KeyReader` takes them. It points into the game's list. Filling it throws `Refusal`.
class OptionList {
public:
    explicit OptionList(const cuestack_option* options = nullptr) { add(options); }

    /// In place of the last call's, whose memory it uses again. The arguments win over options of the same keys.
    void assign(const CommandType& type, Arguments arguments, const cuestack_option* options);
    /// Copies all that it points to.
    void keepTexts() { keepTextsOf(options_); }

    bool has(std::string_view key) const { return std::ranges::count(options_, key, &Option::key) > 0; }
    KeyReader reader() { return KeyReader(options_); }

private:
    void add(const cuestack_option* options);
    void keepTextsOf(std::vector<Option>& options);

    std::vector<Option> options_;
    std::forward_list<std::string> texts_;
};

} // namespace cuestack::library
