#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/guards/nesting_guard.h"
#include "models/edits/name_edits.h"
#include "models/export/cue_sheet.h"
#include "models/import/sheet_row.h"

namespace cuestack {
namespace {

/// The part at this path. One just past the last of its list is made.
Cue& partToWrite(Cue& cue, const PartPath& path) {
    if (Cue* part = partAt(cue, path)) return *part;
    Cue* parent = partAt(cue, path.parent());
    const std::size_t step = path.steps().back();
    if (!parent || (step != PartPath::tail && step != parent->parts.size()))
        throw EditRefused(
            QObject::tr("There is no part %1, and a new one must follow the last.").arg(toQt(path.text())));
    if (step == PartPath::tail) return parent->tail.emplace_back();
    if (!parent->clips.empty() || parent->cue)
        throw EditRefused(QObject::tr("What would hold the part %1 has clips, or plays a cue.").arg(toQt(path.text())));
    return parent->parts.emplace_back();
}

class SheetApplier {
public:
    SheetApplier(ImportDraft& draft, const std::filesystem::path& source, const IncomingSheet& sheet)
        : draft_(draft), catalog_(draft.catalog), source_(source), sheet_(sheet), columns_(sheet.table.columns),
          writer_(draft, source, sheet) {}

    void run() {
        // A spreadsheet may have sorted a cue's rows apart.
        std::vector<std::vector<PartRow>> rowsOfCues;
        std::unordered_map<QString, std::size_t> places;
        for (const CueSheet::Row& row : sheet_.table.rows) {
            const std::optional<PartPath> path = PartPath::parse(cellOf(row, "part").toLower().toStdString());
            if (!path) {
                leaveOut(row, QObject::tr("Its part must be a path such as 2, 2.1 or tail, not %1.")
                                  .arg(quotedText(cellOf(row, "part").toStdString()))
                                  .toStdString());
                continue;
            }
            const auto place = places.try_emplace(
                cellOf(row, "bank") + '\n' + sheet_.table.cell(row, "name").value_or(""), rowsOfCues.size());
            (place.second ? rowsOfCues.emplace_back() : rowsOfCues[place.first->second]).push_back({*path, &row});
        }
        for (std::vector<PartRow>& rows : rowsOfCues) {
            std::ranges::stable_sort(rows, std::less(), &PartRow::path);
            try {
                applyToCue(rows);
            } catch (const EditRefused& refusal) {
                for (const PartRow& each : rows) leaveOut(*each.row, refusal.what());
            }
        }
        checkLinks();
    }

private:
    struct PartRow {
        PartPath path;
        const CueSheet::Row* row = nullptr;
    };
    struct LinkEdit {
        CueId cue{};
        int row = 0;
        Cue other; ///< Has the layers, parts and tail that the cue does not have at present.
    };

    QString cellOf(const CueSheet::Row& row, std::string_view key) const {
        return unguardedCell(sheet_.table.cell(row, key).value_or("").trimmed());
    }

    void leaveOut(const CueSheet::Row& row, const std::string& why) {
        draft_.note(source_, row.number, "the row is left out. " + why, Severity::Error);
    }

    void applyToCue(const std::vector<PartRow>& rows) {
        const CueSheet::Row& first = *rows.front().row;
        const QString name = sheet_.table.cell(first, "name").value_or("");
        const QString bank = cellOf(first, "bank");
        if (name.trimmed().isEmpty()) throw EditRefused(QObject::tr("It has no name."));
        const std::optional<CueId> found = findCue(name, bank);
        if (!found && isRemark(first, name))
            return draft_.note(source_, first.number,
                               "the row " + inQuotes(name.toStdString()) + " is taken for a remark, and left out");
        const CueId id = found.value_or(catalog_.cues.nextId());
        Cue cue = found ? catalog_.cues[id] : Cue{.name = checkedName(cellOf(first, "name"))};
        const std::string bankName = bank.isEmpty() ? draft_.bankName : bank.toStdString();
        if (const auto holder = found ? cue.bank : catalog_.find<Bank>(bankName);
            holder && catalog_.banks[*holder].unreadable)
            throw EditRefused(
                QObject::tr("The file of the bank %1 has errors.").arg(toQt(catalog_.banks[*holder].name)));
        ImportMemory memory = importMemoryIn(cue.unknown);
        bool isWritten = false;
        for (const auto& [path, row] : rows) {
            try {
                isWritten = applyToPart(id, cue, memory, path, *row) || isWritten;
            } catch (const EditRefused& refusal) {
                if (!found && !isWritten) throw; // Its parts would have no cue.
                leaveOut(*row, refusal.what());
            }
        }
        if (!isWritten) return;
        if (memory.takes != importMemoryIn(cue.unknown).takes) rememberImport(cue.unknown, memory);
        if (!found) cue.bank = draft_.bankNamed(bankName);
        if (!found && cue.clips.empty() && cue.parts.empty())
            draft_.note(source_, first.number,
                        "no cue was named " + inQuotes(cue.name) + ", so it is new, and has no sound yet");
        if (const Cue& before = found ? catalog_.cues[id] : blank_; !nestAlike(before, cue))
            linkEdits_.push_back({id, first.number, before});
        dropNeedlessMarks(cue);
        draft_.storeCue(id, std::move(cue));
    }

    /// False for a row that only repeats another.
    bool applyToPart(CueId id, Cue& cue, ImportMemory& memory, const PartPath& path, const CueSheet::Row& row) {
        if (const auto earlier = rowOf_.find({id, path}); earlier != rowOf_.end()) {
            if (earlier->second->cells == row.cells) return false;
            throw EditRefused(QObject::tr("Row %1 gives this cue other values.").arg(earlier->second->number));
        }
        const bool isTail = !path.empty() && path.steps().back() == PartPath::tail;
        if (Cue* parent = isTail && cellOf(row, "cue") == noneCell ? partAt(cue, path.parent()) : nullptr) {
            replaceSettings(*parent, {"tail"}, {.type = Json::Type::Object, .items = {{.key = "tail"}}});
        } else {
            const Cue* old = partAt(cue, path);
            Cue part = old ? *old : Cue();
            writer_.write(row, part, memory);
            partToWrite(cue, path) = std::move(part);
        }
        rowOf_[{id, path}] = &row;
        return true;
    }

    /// Only once every row is in can it be told whether a cue that is named exists, or leads back.
    void checkLinks() {
        if (linkEdits_.empty()) return;
        Nesting together(catalog_, draft_.names());
        if (std::ranges::none_of(linkEdits_,
                                 [&](const LinkEdit& edit) { return faultIn(edit.cue, together).has_value(); }))
            return;
        for (LinkEdit& edit : linkEdits_) swapLinks(edit);
        for (LinkEdit& edit : linkEdits_) {
            swapLinks(edit);
            Nesting nesting(catalog_, draft_.names());
            const std::optional<QString> fault = faultIn(edit.cue, nesting);
            if (!fault) continue;
            const Cue& cue = catalog_.cues[edit.cue];
            const std::string lists = cue.parts.empty() && cue.tail.empty() ? "layers" : "parts and layers";
            swapLinks(edit);
            draft_.note(source_, edit.row, "its " + lists + " stay as they are. " + fault->toStdString(),
                        Severity::Error);
        }
    }

    std::optional<QString> faultIn(CueId id, Nesting& nesting) const {
        std::optional<QString> fault;
        forEachLink(catalog_.cues[id], [&](const CueLink& link) {
            if (!fault && !nesting.find(link.name))
                fault = QObject::tr("No cue is named %1.").arg(quotedText(link.name));
        });
        if (const std::vector<NestingFault> faults = nesting.faultsOf(id); !fault && !faults.empty())
            fault = refusalOf(faults.front(), catalog_.cues[id].name);
        return fault;
    }

    void swapLinks(LinkEdit& edit) {
        catalog_.cues.update(edit.cue, [&](Cue& cue) {
            std::swap(cue.layers, edit.other.layers);
            std::swap(cue.parts, edit.other.parts);
            std::swap(cue.tail, edit.other.tail);
        });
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

    ImportDraft& draft_;
    Catalog& catalog_;
    const std::filesystem::path& source_;
    const IncomingSheet& sheet_;
    const std::vector<CueSheet::Column>& columns_;
    const Cue blank_{};
    SheetRowWriter writer_;
    std::map<std::pair<CueId, PartPath>, const CueSheet::Row*> rowOf_;
    std::vector<LinkEdit> linkEdits_;
};

} // namespace

void applySheet(ImportDraft& draft, const std::filesystem::path& source, const IncomingSheet& sheet) {
    SheetApplier(draft, source, sheet).run();
}

} // namespace cuestack
