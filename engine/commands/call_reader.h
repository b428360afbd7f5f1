#pragma once

#include "engine/commands/command_table.h"

namespace cuestack {

/// Reads one call after another, into commands whose memory it keeps.
class CallReader {
public:
    CallReader();

    /// As `readCommand`, for options whose keys have been found. The command lasts until the next.
    [[gnu::always_inline]] const Command& read(const CommandType& type, const GivenKeys& given, KeyReader& keys,
                                               const ProjectNames& names) {
        if (lastType_ != &type || lastKeys_ != given.keys) prepareFor(type, given.keys);
        readKeys(type, given, {keys, &names, nullptr, &spares_}, *last_);
        if (type.check) type.check(*last_, keys);
        return *last_;
    }

private:
    /// Undoes what the last call set, unless this one sets it again.
    void prepareFor(const CommandType& type, KeySet keys);
    void restore(const CommandType& type, KeySet keys);

    std::vector<Command> commands_; ///< In the order of `Command`. All are blank but the last to be read.
    Command* last_ = nullptr;
    const CommandType* lastType_ = nullptr;
    KeySet lastKeys_ = 0;
    SpareTexts spares_;
};

} // namespace cuestack
