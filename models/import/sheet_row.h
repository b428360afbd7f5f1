#pragma once

#include "engine/catalog/queries/inheritance.h"
#include "models/import/import_draft.h"

namespace cuestack {

/// Writes the cells of a sheet's rows into cues and parts.
class SheetRowWriter {
public:
    SheetRowWriter(ImportDraft& draft, const std::filesystem::path& source, const IncomingSheet& sheet);

    /// `memory` is that of the cue that holds the part. Throws `EditRefused`, and leaves both half written.
    void write(const CueSheet::Row& row, Cue& part, ImportMemory& memory);

private:
    void writeField(Cue& part, const Field<Cue>& field, const QString& cell, const QString& unit);
    void writeList(Cue& part, const std::string& key, const QString& text) const;
    void writeClips(Cue& part, ImportMemory& memory, const std::vector<std::string>& paths, int row);
    /// Whether its folder gives the setting another value than the default.
    bool inheritsOtherValue(const Cue& part, const Field<Cue>& field) const;
    /// As in `door,-3,5` under `name,gain,`.
    bool hasSplitNumber(const QStringList& cells) const;

    ImportDraft& draft_;
    const std::filesystem::path& source_;
    const IncomingSheet& sheet_;
    const Inheritance inheritance_;
    /// It has a `part` column, as an exported one has. Then what is set is in its cell, and an empty cell is not set.
    const bool isExact_;
    std::vector<const Field<Cue>*> fields_; ///< Of each column. Null for a list.
    std::vector<std::size_t> order_;        ///< Of the columns that are settings, the folder first.
};

} // namespace cuestack
