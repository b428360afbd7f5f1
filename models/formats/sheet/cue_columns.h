#pragma once

#include "engine/catalog/records.h"

namespace cuestack {

struct CueColumn {
    enum class Kind { Status, Name, Waveform, Bank, Clips, Length, Memory, Loudness, TruePeak, File, Field };

    Kind kind = Kind::Field;
    const char* key = "";
    const char* label = "";
    const char* help = "";
    const Field<Cue>* field = nullptr; ///< For `Kind::Field`.

    /// One that is only on or off, and so a check box.
    bool isFlag() const { return field && field->type == FieldType::Flag && !field->unsetLabel; }
    bool isNumber() const { return field && (field->type == FieldType::Number || field->type == FieldType::Integer); }
};

/// The table's columns: a few of its own, and one for each row of the cue's field table.
const std::vector<CueColumn>& cueColumns();
/// -1 when there is none.
int cueColumnIndex(std::string_view key);

} // namespace cuestack
