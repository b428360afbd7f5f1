#include "engine/commands/call_reader.h"

#include <bit>

namespace cuestack {

CallReader::CallReader() {
    for (const CommandType& type : commandTypes()) {
        commands_.push_back(type.blank);
        // A list takes its room as it is restored.
        restore(type, (KeySet{1} << type.keys.size()) - 1);
    }
}

void CallReader::restore(const CommandType& type, KeySet keys) {
    for (; keys != 0; keys &= keys - 1)
        if (const auto restoreKey = type.keys[std::countr_zero(keys)].restore)
            restoreKey(commands_[type.blank.index()], spares_);
}

void CallReader::prepareFor(const CommandType& type, KeySet keys) {
    if (lastType_) restore(*lastType_, lastType_ == &type ? lastKeys_ & ~keys : lastKeys_);
    last_ = &commands_[type.blank.index()];
    lastType_ = &type;
    lastKeys_ = keys;
}

} // namespace cuestack
