#include "engine/base/limits.h"
#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/json/json_comments.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/guards/layer_guard.h"
#include "models/edits/name_edits.h"
#include "models/export/cue_sheet.h"
#include "models/files/project_files.h"
#include "models/import/import_draft.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

class SheetApplier {
public:
    SheetApplier(ImportDraft& draft, const std::filesystem::path& source, const IncomingSheet& sheet)
        : draft_(draft), catalog_(draft.catalog), source_(source), sheet_(sheet), columns_(sheet.table.columns) {
        for (const CueSheet::Column& column : columns_) fields_.push_back(findField(fieldsOf<Cue>(), column.key));
    }

    void apply(const CueSheet::Row& row) {
        if (!isBlank(row.cells.mid(std::ssize(columns_))) || hasSplitNumber(row.cells))
            throw EditRefused(QObject::tr(
                "It has more cells than there are headings; a comma in a cell needs quotes round the cell."));
        const QString name = sheet_.table.cell(row, "name").value_or("");
        const QString bank = unguardedCell(sheet_.table.cell(row, "bank").value_or("").trimmed());
        if (name.trimmed().isEmpty()) throw EditRefused(QObject::tr("It has no name."));

        const std::optional<CueId> found = findCue(name, bank);
        if (const auto earlier = found ? rowOf_.find(*found) : rowOf_.end(); earlier != rowOf_.end()) {
            if (earlier->second->cells == row.cells) return;
            throw EditRefused(QObject::tr("Row %1 gives this cue other values.").arg(earlier->second->number));
        }
        if (!found && isRemark(row, name))
            return draft_.note(source_, row.number,
                               "the row " + inQuotes(name.toStdString()) + " is taken for a remark, and left out");
        Cue cue = found ? catalog_.cues[*found] : Cue{.name = checkedName(unguardedCell(name.trimmed()))};
        // A row that stops short says nothing about the rest.
        for (std::size_t place = 0; place < std::min<std::size_t>(columns_.size(), row.cells.size()); ++place)
            write(cue, place, row.cells[static_cast<qsizetype>(place)], row.number);
        if (!found) cue.bank = draft_.bankNamed(bank.isEmpty() ? draft_.bankName : bank.toStdString());
        if (const Bank& holder = catalog_.banks[cue.bank]; holder.unreadable)
            throw EditRefused(QObject::tr("The file of the bank %1 has errors.").arg(toQt(holder.name)));
        if (!found) noteNewCue(cue, row.number);
        const CueId id = found.value_or(catalog_.cues.nextId());
        if (std::vector<std::string> before = found ? catalog_.cues[id].layers : std::vector<std::string>();
            before != cue.layers)
            layerEdits_.push_back({id, row.number, std::move(before)});
        draft_.storeCue(id, std::move(cue));
        rowOf_[id] = &row;
    }

    /// Only once every row is in can it be told whether a layer exists, or leads back to its cue.
    void checkLayers() {
        for (LayerEdit& edit : layerEdits_) swapLayers(edit);
        const std::vector<BankId> banks = banksOpenFirst(catalog_);
        for (LayerEdit& edit : layerEdits_) {
            const NameIndex& names = draft_.names();
            swapLayers(edit);
            try {
                for (const std::string& layer : catalog_.cues[edit.cue].layers)
                    if (!names.find(layer, banks))
                        throw EditRefused(QObject::tr("No cue is named %1.").arg(toQt(inQuotes(layer))));
                const LayerFault fault = layerFaultOf(edit.cue, catalog_, names, banks);
                if (fault == LayerFault::Cycle) throw EditRefused(QObject::tr("The cue would be a layer of itself."));
                if (fault == LayerFault::TooMany)
                    throw EditRefused(
                        QObject::tr("The limit is %1 layers, with their own counted.").arg(limits::layersPerPlay));
            } catch (const EditRefused& refusal) {
                swapLayers(edit);
                draft_.note(source_, edit.row, std::string("its layers stay as they are. ") + refusal.what(),
                            Severity::Error);
            }
        }
    }

private:
    struct LayerEdit {
        CueId cue{};
        int row = 0;
        std::vector<std::string> otherLayers; ///< Those that the cue does not have at present.
    };

    void swapLayers(LayerEdit& edit) {
        catalog_.cues.update(edit.cue, [&](Cue& cue) { std::swap(cue.layers, edit.otherLayers); });
    }

    /// As in `door,-3,5` under `name,gain,`.
    bool hasSplitNumber(const QStringList& cells) const {
        static const QRegularExpression split("^[-+]?[0-9]+\n[0-9]+$");
        for (std::size_t place = 1; place < std::min<std::size_t>(columns_.size(), cells.size()); ++place)
            if (const auto at = static_cast<qsizetype>(place);
                columns_[place].isUnheaded && fields_[place - 1] &&
                QString(cells[at - 1] + '\n' + cells[at]).contains(split))
                return true;
        return false;
    }

    /// A line of text with no separator, or the sums at the foot.
    bool isRemark(const CueSheet::Row& row, const QString& name) const {
        const bool isSum =
            &row == &sheet_.table.rows.back() && QStringList{"total", "totals", "sum"}.contains(lettersOf(name));
        return (row.cells.size() == 1 && columns_.size() > 1) ||
               (isSum && sheet_.table.cell(row, "clips").value_or("").isEmpty());
    }

    std::optional<CueId> findCue(const QString& cell, const QString& bankName) {
        const std::optional<BankId> bank = catalog_.find<Bank>(bankName.toStdString());
        if (!bank && !bankName.isEmpty()) return std::nullopt;
        const QString name = unguardedCell(cell.trimmed());
        for (const QString& spelling : {unguardedCell(cell), name}) {
            std::vector<CueId> cues = draft_.names().named(spelling.toStdString());
            const auto keepOnly = [&](std::optional<BankId> kept) {
                std::erase_if(cues, [&](CueId id) { return catalog_.cues[id].bank != kept; });
            };
            if (bank) keepOnly(bank);
            if (cues.empty()) continue;
            if (cues.size() > 1 && draft_.isBankChosen) keepOnly(catalog_.find<Bank>(draft_.bankName));
            if (cues.size() != 1)
                throw EditRefused(QObject::tr("Several banks have a cue named \"%1\". Add a Bank column.").arg(name));
            return cues.front();
        }
        // The sheet may be older than a rename.
        return draft_.names().find(name.toStdString(), bank ? std::vector{*bank} : catalog_.banks.ids());
    }

    void noteNewCue(const Cue& cue, int row) {
        if (cue.clips.empty())
            draft_.note(source_, row,
                        "no cue was named " + inQuotes(cue.name) + ", so it is new, and has no sound yet");
    }

    void write(Cue& cue, std::size_t place, const QString& cell, int row) {
        const std::string& key = columns_[place].key;
        if (key.empty() || key == "name" || key == "bank") return;
        const QString text = unguardedCell(cell.trimmed());
        if (const Field<Cue>* field = fields_[place]) {
            const QString& unit = columns_[place].unit;
            if (unit.isEmpty() && unguardedCell(cell) == sheetText(cue, *field).replace("\r\n", "\n")) return;
            if (text.isEmpty() && !field->unsetLabel) return;
            setField(cue, *field, resolved(catalog_, *field, parseEntry(*field, withUnit(text, unit))));
        } else if (key == "clips") {
            if (!text.isEmpty()) writeClips(cue, namesInCell(text), row);
        } else if (text != sheetListText(cue, key)) {
            writeList(cue, key, text);
        }
    }

    void writeList(Cue& cue, const std::string& key, const QString& text) const {
        Json list = Json::array();
        if (key == "aliases" || key == "layers") {
            for (const std::string& name : namesInCell(text)) list.items.push_back(Json::ofString(name));
        } else if (!text.isEmpty()) {
            Problems problems;
            const std::optional<Json> typed = parseJson(text.toStdString(), {}, problems).root;
            if (!typed) throw EditRefused(toQt(key + " must be JSON: " + problems.back().message + '.'));
            list = *typed;
        }
        Json source = Json::object();
        if (withoutComments(list) != Json::array()) source.add(key, std::move(list));
        Cue changed = cue;
        replaceSettings(changed, {key}, source);
        for (const Curve& curve : changed.curves)
            if (key == "curves") resolved(catalog_, fieldOf<Curve>("parameter"), {curve.parameter});
        cue = std::move(changed);
    }

    /// The copy from last time stands while its source is the same, since the designer may have worked on it.
    std::optional<PlacedSound> placeOnce(const FoundSound& sound, const ImportMemory& memory) {
        const auto old = std::ranges::find(memory.takes, pathInProject(sound.file, draft_.folder), &PlacedSound::key);
        std::error_code ignored;
        if (old != memory.takes.end() && old->digest == sound.digest &&
            std::filesystem::exists(storedPath(draft_.folder / pathFromUtf8(old->file)), ignored))
            return *old;
        return draft_.place(sound);
    }

    /// A clip that stays keeps its trims.
    void writeClips(Cue& cue, const std::vector<std::string>& paths, int row) {
        if (paths.size() > limits::clipsPerCue)
            throw EditRefused(QObject::tr("The limit is %1 clips in a cue.").arg(limits::clipsPerCue));
        std::vector<Clip> spare = cue.clips;
        std::vector<Clip> clips;
        ImportMemory memory = importMemoryIn(cue.unknown);
        for (std::string path : paths) {
            const auto sound = sheet_.sounds.find(path);
            const std::optional<PlacedSound> placed =
                sound == sheet_.sounds.end() ? std::nullopt : placeOnce(sound->second, memory);
            if (placed) path = placed->file;
            if (placed && !placed->digest.empty()) rememberTake(*placed, memory, spare);
            if (const auto old = std::ranges::find(spare, path, &Clip::file); old != spare.end()) {
                clips.push_back(*old);
                spare.erase(old);
            } else if (placed || sheet_.played.contains(path)) {
                clips.push_back({.file = path});
            } else {
                // Taking the rest of the list would drop a clip for the sake of a slip in its name.
                draft_.note(source_, row,
                            "the clips of " + inQuotes(cue.name) + " stay as they are: " + inQuotes(path) +
                                " is missing or cannot be played");
                return;
            }
        }
        cue.clips = std::move(clips);
        if (!memory.takes.empty()) rememberImport(cue.unknown, memory);
    }

    ImportDraft& draft_;
    Catalog& catalog_;
    const std::filesystem::path& source_;
    const IncomingSheet& sheet_;
    const std::vector<CueSheet::Column>& columns_;
    std::vector<const Field<Cue>*> fields_;
    std::unordered_map<CueId, const CueSheet::Row*> rowOf_;
    std::vector<LayerEdit> layerEdits_;
};

} // namespace

void applySheet(ImportDraft& draft, const std::filesystem::path& source, const IncomingSheet& sheet) {
    SheetApplier applier(draft, source, sheet);
    for (const CueSheet::Row& row : sheet.table.rows) {
        try {
            applier.apply(row);
        } catch (const EditRefused& refusal) {
            draft.note(source, row.number, std::string("the row is left out. ") + refusal.what(), Severity::Error);
        }
    }
    applier.checkLayers();
}

} // namespace cuestack
