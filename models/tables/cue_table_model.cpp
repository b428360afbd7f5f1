#include "models/tables/cue_table_model.h"

#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/problems/audio/audio_report.h"
#include "models/tables/cue_sorting.h"
#include "models/workspace/part_commands.h"
#include "models/workspace/selected_settings.h"

namespace cuestack {
namespace {

using Kind = CueColumn::Kind;

QString memoryText(const MemoryCost& cost) {
    if (cost.streams == 0) return cost.wholeSounds == 0 ? QString() : bytesText(cost.bytes);
    return cost.wholeSounds == 0 ? CueTableModel::tr("streams") : CueTableModel::tr("some stream");
}

int alignmentOf(const CueColumn& column) {
    if (column.isFlag()) return Qt::AlignCenter;
    const bool isNumber = column.isNumber() || column.kind == Kind::Clips || column.kind == Kind::Length ||
                          column.kind == Kind::Memory || column.kind == Kind::Loudness || column.kind == Kind::TruePeak;
    return static_cast<int>(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
}

std::vector<SettingsRef> settingsOfCues(const std::vector<CueId>& cues) {
    std::vector<SettingsRef> refs;
    refs.reserve(cues.size());
    for (const CueId cue : cues) refs.push_back({cue});
    return refs;
}

} // namespace

CueTableModel::CueTableModel(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace) {
    connect(&workspace.document, &Document::opening, this, &CueTableModel::prepare, Qt::DirectConnection);
    connect(&workspace.document, &Document::reset, this, &CueTableModel::start);
    connect(&workspace.document, &Document::changed, this, &CueTableModel::follow);
    connect(&workspace.selection, &Selection::browsed, this, &CueTableModel::showRows);
    connect(&workspace.audition, &Audition::ticked, this, &CueTableModel::followVoices);
    connect(&workspace.problems, &ProblemMonitor::changed, this, [this] { announce(0, columnCount() - 1); });
    connect(&workspace.audio, &AudioMonitor::changed, this,
            [this] { announce(cueColumnIndex("waveform"), cueColumnIndex("true_peak_db")); });
    start();
}

void CueTableModel::prepare(const StoredProject& project, Handovers& handovers) {
    const auto order = std::make_shared<CueOrder>();
    order->update(project.content().catalog.cues);
    order->byName();
    handovers.emplace_back([this, order] { std::swap(order_, *order); });
}

void CueTableModel::start() {
    isSortStale_ = true;
    openBanks_ = banksOpenAtStart(workspace_.catalog());
    showRows();
}

void CueTableModel::follow(const Catalog& before) {
    const Catalog& catalog = workspace_.catalog();
    bool rowsDiffer = false;
    const bool isInFolder = workspace_.selection.folder().has_value();
    catalog.cues.forEachChange(before.cues, [&](CueId, const Cue* old, const Cue* now) {
        rowsDiffer = rowsDiffer || !old || !now || old->bank != now->bank || (isInFolder && old->folder != now->folder);
    });
    catalog.folders.forEachChange(before.folders, [&](FolderId, const Folder* old, const Folder* now) {
        rowsDiffer = rowsDiffer || (isInFolder && (!old || !now || old->name != now->name));
        isSortStale_ = true;
    });
    if (catalog.banks != before.banks) {
        openBanks_ = banksOpenAtStart(catalog);
        isSortStale_ = true;
    }
    if (rowsDiffer)
        showRows();
    else
        announce(0, columnCount() - 1);
}

void CueTableModel::followVoices() {
    std::set<CueId> playing;
    for (const EngineStatus::Voice& voice : workspace_.audition.status().voices) {
        if (voice.cue) playing.insert(*voice.cue);
        if (voice.partOf) playing.insert(voice.partOf->cue);
    }
    if (std::exchange(playing_, playing) != playing) announce(0, 0);
}

void CueTableModel::announce(int firstColumn, int lastColumn) {
    if (!rows_.empty()) emit dataChanged(index(0, firstColumn), index(rowCount() - 1, lastColumn));
}

void CueTableModel::sortAll() {
    const Catalog& catalog = workspace_.catalog();
    const CueColumn& column = cueColumns()[sortColumn_];
    const auto cue = [&](CueId id) -> const Cue& { return catalog.cues[id]; };
    sorted_ = order_.byName();
    switch (column.kind) {
    case Kind::Name:
    case Kind::Waveform:
        if (sortOrder_ == Qt::DescendingOrder) std::ranges::reverse(sorted_);
        break;
    case Kind::Status:
        sortByKey(sorted_, catalog.cues, sortOrder_, [&](CueId id) {
            const Problem* problem = workspace_.problems.worstOf(id);
            return problem ? -1 - static_cast<int>(problem->severity) : 0;
        });
        break;
    case Kind::Bank:
        sortByName(sorted_, catalog.cues, sortOrder_, [&](CueId id) { return catalog.banks[cue(id).bank].name; });
        break;
    case Kind::Clips:
        sortByKey(sorted_, catalog.cues, sortOrder_, [&](CueId id) { return countClips(cue(id)); });
        break;
    case Kind::Length:
        sortByKey(sorted_, catalog.cues, sortOrder_, [&](CueId id) {
            const CueLength length = workspace_.problems.lengthOf(id);
            return length.scatters ? HUGE_VAL : length.seconds;
        });
        break;
    case Kind::Memory:
        sortByKey(sorted_, catalog.cues, sortOrder_, [&](CueId id) {
            const MemoryCost cost = workspace_.problems.costOf(id);
            return cost.wholeSounds == 0 ? -cost.streams : static_cast<double>(cost.bytes);
        });
        break;
    case Kind::Loudness:
    case Kind::TruePeak:
        sortByKey(sorted_, catalog.cues, sortOrder_, [&](CueId id) -> std::optional<double> {
            const std::optional<Level> level = workspace_.audio.report().levelOf(id, cue(id));
            if (!level) return std::nullopt;
            return column.kind == Kind::Loudness ? level->loudness.lufs : level->truePeakDb;
        });
        break;
    case Kind::File: sortByFile(sorted_, catalog.cues, sortOrder_); break;
    case Kind::Field:
        if (column.isNumber() || column.field->type == FieldType::Flag)
            sortByKey(sorted_, catalog.cues, sortOrder_, [&](CueId id) {
                const Value value = settingOf(id, *column.field);
                const double* number = std::get_if<double>(&value);
                return number ? *number : (value == Value() ? HUGE_VAL : value == Value(true) ? 1 : 0);
            });
        else
            sortByName(sorted_, catalog.cues, sortOrder_, [&](CueId id) {
                Value value = settingOf(id, *column.field);
                std::string* text = std::get_if<std::string>(&value);
                return text ? std::move(*text) : std::string();
            });
    }
    isSortStale_ = false;
}

void CueTableModel::showRows() {
    const Catalog& catalog = workspace_.catalog();
    beginResetModel();
    if (order_.update(catalog.cues) || isSortStale_) sortAll();
    rows_ = sorted_;
    const std::optional<BankId> bank = workspace_.selection.bank();
    if (bank) std::erase_if(rows_, [&](CueId id) { return catalog.cues[id].bank != *bank; });
    const Inheritance& inheritance = workspace_.document.inheritance();
    if (const auto folder = workspace_.selection.folder()) order_.keepBelow(rows_, *folder, inheritance);
    order_.keepMatching(rows_, filter_, inheritance);
    rowById_.assign(slotOf(catalog.cues.nextId()), -1);
    for (int row = 0; row < rowCount(); ++row) rowById_[slotOf(rows_[row])] = row;
    endResetModel();
}

void CueTableModel::setFilter(const QString& filter) {
    if (std::exchange(filter_, filter) != filter) showRows();
}

std::vector<CueId> CueTableModel::search(const QString& filter) {
    if (order_.update(workspace_.catalog().cues)) isSortStale_ = true;
    std::vector<CueId> found = order_.byName();
    order_.keepMatching(found, filter, workspace_.document.inheritance());
    return found;
}

void CueTableModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columnCount()) return;
    sortColumn_ = column;
    sortOrder_ = order;
    isSortStale_ = true;
    showRows();
}

int CueTableModel::rowOf(CueId cue) const {
    const auto slot = slotOf(cue);
    return slot < rowById_.size() ? rowById_[slot] : -1;
}

int CueTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int CueTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(cueColumns().size());
}

CueMark CueTableModel::markOf(CueId cue) const {
    if (playing_.contains(cue)) return CueMark::Playing;
    if (const Problem* problem = workspace_.problems.worstOf(cue))
        return problem->severity == Severity::Error ? CueMark::Error : CueMark::Warning;
    return hiddenBy(workspace_.catalog(), workspace_.document.names(), openBanks_, cue) ? CueMark::Hidden
                                                                                        : CueMark::None;
}

QString CueTableModel::noteOn(CueId cue) const {
    const Catalog& catalog = workspace_.catalog();
    QStringList notes;
    if (const Problem* problem = workspace_.problems.worstOf(cue)) notes += toQt(problem->message);
    if (const auto other = hiddenBy(catalog, workspace_.document.names(), openBanks_, cue))
        notes += tr("Hidden: the game gets the cue of this name in the bank %1, which comes first.")
                     .arg(toQt(catalog.banks[catalog.cues[*other].bank].name));
    if (!catalog.banks[catalog.cues[cue].bank].open) notes += tr("Its bank starts closed.");
    return notes.join('\n');
}

Value CueTableModel::settingOf(CueId cue, const Field<Cue>& field) const {
    const Cue& own = workspace_.catalog().cues[cue];
    if (!own.folder) return shownValueOf(field, own);
    return cuestack::settingOf(field, own, workspace_.document.inheritance().passedDownBy(own.folder));
}

bool CueTableModel::isInherited(CueId cue, const Field<Cue>& field) const {
    const Cue& own = workspace_.catalog().cues[cue];
    const Cue* passed = workspace_.document.inheritance().passedDownBy(own.folder);
    return passed && setsField(*passed, field) && (addsUp(field.key) || !setsField(own, field));
}

QString CueTableModel::noteOn(CueId cue, const Field<Cue>& field) const {
    if (!workspace_.catalog().cues[cue].folder) return {};
    QStringList notes;
    for (const Provenance::Line& line :
         SelectedSettings(ancestryOf(workspace_.document), {{cue}}).provenanceOf(field.key).lines)
        notes += capitalised(line.text);
    if (!notes.isEmpty() && addsUp(field.key))
        notes.prepend(tr("%1 of its own").arg(displayText(field, field.get(workspace_.catalog().cues[cue]))));
    return notes.join('\n');
}

QString CueTableModel::textOf(CueId id, const CueColumn& column) const {
    const Cue& cue = workspace_.catalog().cues[id];
    switch (column.kind) {
    case Kind::Name: return toQt(cue.name);
    case Kind::Bank: return toQt(workspace_.catalog().banks[cue.bank].name);
    case Kind::Clips: return QString::number(countClips(cue));
    case Kind::File: return firstClipOf(cue) ? toQt(firstClipOf(cue)->file) : QString();
    case Kind::Memory: return memoryText(workspace_.problems.costOf(id));
    case Kind::Loudness:
    case Kind::TruePeak: {
        const std::optional<Level> level = workspace_.audio.report().levelOf(id, cue);
        if (!level) return {};
        return column.kind == Kind::Loudness ? loudnessText(*level) : truePeakText(*level);
    }
    case Kind::Length: return lengthText(workspace_.problems.lengthOf(id));
    case Kind::Field: {
        const Value value = settingOf(id, *column.field);
        return column.isFlag() || value == Value() ? QString() : displayText(*column.field, value);
    }
    default: return {};
    }
}

QVariant CueTableModel::data(const QModelIndex& index, int role) const {
    const Cue* cue = index.isValid() ? workspace_.catalog().cues.find(cueAt(index.row())) : nullptr;
    if (!cue) return {};
    const CueColumn& column = cueColumns()[index.column()];
    switch (role) {
    case Qt::DisplayRole: return textOf(cueAt(index.row()), column);
    case Qt::EditRole:
        return column.field ? exactText(*column.field, settingOf(cueAt(index.row()), *column.field))
                            : textOf(cueAt(index.row()), column);
    case Qt::TextAlignmentRole: return alignmentOf(column);
    case Qt::CheckStateRole:
        if (!column.isFlag()) return {};
        return settingOf(cueAt(index.row()), *column.field) == Value(true) ? Qt::Checked : Qt::Unchecked;
    case Qt::AccessibleDescriptionRole:
        if (column.field) return noteOn(cueAt(index.row()), *column.field);
        if (column.kind == Kind::Length) return describeLength(workspace_.problems.lengthOf(cueAt(index.row())));
        if (column.kind == Kind::Memory) return describeCost(workspace_.problems.costOf(cueAt(index.row())));
        return column.kind == Kind::Status || column.kind == Kind::Name ? noteOn(cueAt(index.row())) : QString();
    default: return {};
    }
}

QVariant CueTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    const CueColumn& column = cueColumns()[section];
    if (role == Qt::DisplayRole) return column.label;
    if (role == Qt::ToolTipRole) return column.help;
    return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
}

Qt::ItemFlags CueTableModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) return {};
    const CueColumn& column = cueColumns()[index.column()];
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled;
    return flags.setFlag(Qt::ItemIsEditable, column.kind == Kind::Name || (column.field && !column.isFlag()));
}

bool CueTableModel::enter(const QModelIndex& index, Entry entry, Gesture gesture) {
    entry.isTotal = true;
    const CueId cue = cueAt(index.row());
    const std::vector<CueId>& selected = workspace_.selection.cues();
    const bool isSelected = std::ranges::find(selected, cue) != selected.end();
    const std::vector<CueId> cues = isSelected ? selected : std::vector{cue};
    const Field<Cue>& field = *cueColumns()[index.column()].field;
    Document& document = workspace_.document;
    if (entry.resets) return editField(document, cues, field, entry, gesture);
    if (&field == &fieldOf<Cue>("mode")) {
        enterMode(document, settingsOfCues(cues), entry);
        return true;
    }
    const auto appliesTo = [&](const std::vector<CueId>& some) {
        return SelectedSettings(ancestryOf(document), settingsOfCues(some)).applies(field.key);
    };
    // The cell's own cue usually settles it, which spares a look through a large selection.
    if (appliesTo({cue}) || appliesTo(cues)) return editField(document, cues, field, entry, gesture);
    emit document.refused(tr("%1 does nothing for %2, with the settings that it has.")
                              .arg(field.label, toQt(workspace_.catalog().cues[cue].name)));
    return false;
}

bool CueTableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) return false;
    Document& document = workspace_.document;
    const Field<Cue>* field = cueColumns()[index.column()].field;
    if (!field)
        return document.edit(tr("Rename cue"), [&](Catalog& draft) {
            renameCues(draft, document.names(), {{cueAt(index.row()), checkedName(value.toString())}});
        });
    try {
        return enter(index, parseEntry(*field, value.toString()));
    } catch (const EditRefused& refusal) {
        emit document.refused(refusal.what());
        return false;
    }
}

} // namespace cuestack
