#include "models/formats/sheet/cue_columns.h"

#include <algorithm>

namespace cuestack {

const std::vector<CueColumn>& cueColumns() {
    using Kind = CueColumn::Kind;
    static const std::vector<CueColumn> columns = [] {
        std::vector<CueColumn> all{
            {Kind::Status, "status", "", "Playing, has a problem, or is hidden by a cue in an earlier bank."},
            {Kind::Name, "name", "Name", "What the game asks for."},
            {Kind::Waveform, "waveform", "Waveform", "The first clip, or the mix of its parts."},
            {Kind::Bank, "bank", "Bank", "The bank that holds it."},
            {Kind::Clips, "clips", "Clips", "How many clips it holds, with those of its parts and tail."},
            {Kind::Length, "length", "Length",
             "The longest clip, between its start and end. For a join, all of them. With parts, one typical pass."},
            {Kind::Memory, "memory", "Memory", "What its sounds take once loaded, or that they stream from disk."},
            {Kind::Loudness, "lufs", "LUFS",
             "Loudness as it plays, with its cuts, fades and gains: the mean of its takes.\n"
             "\u2248 marks a sound under 400 ms, which is measured over its whole length."},
            {Kind::TruePeak, "true_peak_db", "dBTP",
             "The highest true peak of its takes, with their gains and its own."},
        };
        for (const Field<Cue>& field : fieldsOf<Cue>())
            all.push_back({Kind::Field, field.key, field.label, field.help, &field});
        all.push_back({Kind::File, "file", "File", "The first clip's file."});
        return all;
    }();
    return columns;
}

int cueColumnIndex(std::string_view key) {
    const auto column = std::ranges::find_if(cueColumns(), [&](const CueColumn& c) { return key == c.key; });
    return column == cueColumns().end() ? -1 : static_cast<int>(column - cueColumns().begin());
}

} // namespace cuestack
