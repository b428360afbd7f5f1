#include "models/tables/proposal_model.h"

#include "engine/base/text.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/import/offers/offer_finder.h"
#include "models/import/sounds/cue_memory.h"

namespace cuestack {
namespace {

// A take's index holds its cue's row plus one, and a cue's holds zero.
bool isTake(const QModelIndex& index) {
    return index.internalId() != 0;
}

int cueRowOf(const QModelIndex& index) {
    return isTake(index) ? static_cast<int>(index.internalId()) - 1 : index.row();
}

bool hasChanged(const KnownTake* known) {
    return known && known->state == KnownTake::State::Changed;
}

std::ptrdiff_t tickedAmong(const auto& takes) {
    return std::ranges::count_if(takes, [](const auto& take) { return take.isTicked; });
}

void checkParameters(const ProposedCue& cue, const Catalog& catalog) {
    std::set<std::string> seen;
    for (const QString& typed : cue.layout.parameters) {
        if (typed.isEmpty())
            throw EditRefused(ProposalModel::tr("Type a name for each parameter of %1.").arg(cue.name));
        const std::optional<ParameterId> id = catalog.find<Parameter>(checkedName(typed));
        if (id && catalog.parameters[*id].labels.empty())
            throw EditRefused(ProposalModel::tr("The parameter %1 is a number. Type another name.").arg(typed));
        if (!seen.insert(matchKey(id ? catalog.parameters[*id].name : typed.toStdString())).second)
            throw EditRefused(ProposalModel::tr("The parameters of %1 need different names.").arg(cue.name));
    }
}

} // namespace

void ProposalModel::propose(const std::vector<FoundSound>& sounds, bool groupsTakes) {
    beginResetModel();
    rows_.clear();
    const Catalog& catalog = document_.catalog();
    std::vector<ProposedCue> cues = proposeCues(sounds, groupsTakes, cueFinderOf(catalog, document_.names()));
    offers_ = groupsTakes ? findOffers(cues, catalog, document_.names()) : std::vector<PartOffer>();
    const auto doubtful = std::ranges::stable_partition(offers_, &PartOffer::isPlain);
    std::map<QString, std::size_t> offerOf;
    for (auto offer = offers_.begin(); offer != doubtful.begin(); ++offer)
        offerOf[offer->whole.name + '\n' + offer->whole.layout.pattern] = offer - offers_.begin();
    for (ProposedCue& cue : withOffersTaken(std::move(cues), {offers_.begin(), doubtful.begin()})) {
        Row& row = rows_.emplace_back(Row{.name = cue.name, .proposedName = cue.name});
        if (!cue.layout.pattern.isEmpty()) row.offer = offerOf.at(cue.name + '\n' + cue.layout.pattern);
        for (FoundSound& sound : cue.sounds) row.takes.push_back({std::move(sound)});
    }
    tickNewSounds();
    endResetModel();
    emit offersChanged();
}

void ProposalModel::setFolders(std::string base, std::optional<FolderPlanner> tree) {
    baseFolder_ = std::move(base);
    folderTree_ = std::move(tree);
    announceChange();
}

bool ProposalModel::isTaken(std::size_t offer) const {
    return std::ranges::find(rows_, offer, &Row::offer) != rows_.end();
}

void ProposalModel::setTaken(std::size_t offer, bool isTaken) {
    if (isTaken)
        replaceRows({offers_[offer].whole}, offer);
    else
        replaceRows(offers_[offer].apart, std::nullopt);
}

void ProposalModel::nameParameter(std::size_t offer, qsizetype level, const QString& name) {
    offers_[offer].whole.layout.parameters[level] = name.trimmed();
    announceChange();
}

QModelIndex ProposalModel::makeSwitch(const QModelIndexList& chosen) {
    std::set<int> rows;
    for (const QModelIndex& index : chosen) rows.insert(cueRowOf(index));
    std::vector<ProposedCue> cues;
    try {
        for (const int row : rows) {
            if (rows_[row].offer)
                throw EditRefused(tr("%1 has parts already. Untick its offer first.").arg(rows_[row].name));
            cues.push_back(cueOf(rows_[row]));
        }
        offers_.push_back(offerSwitchOf(cues, document_.catalog()));
    } catch (const EditRefused& refusal) {
        emit refused(refusal.what());
        return {};
    }
    const int row = replaceRows({offers_.back().whole}, offers_.size() - 1);
    emit offersChanged();
    return index(row, NameColumn);
}

int ProposalModel::replaceRows(const std::vector<ProposedCue>& cues, std::optional<std::size_t> offer) {
    std::vector<Row> made;
    made.reserve(cues.size());
    std::map<std::string, TakeRow*> takes;
    for (const ProposedCue& cue : cues) {
        Row& row = made.emplace_back(Row{.name = cue.name, .proposedName = cue.name, .offer = offer});
        for (const FoundSound& sound : cue.sounds) row.takes.push_back({sound});
        for (TakeRow& take : row.takes) takes[take.sound.identity()] = &take;
    }
    beginResetModel();
    std::optional<std::ptrdiff_t> first;
    for (Row& row : rows_)
        std::erase_if(row.takes, [&](const TakeRow& old) {
            const auto take = takes.find(old.sound.identity());
            if (take == takes.end()) return false;
            take->second->isTicked = old.isTicked;
            take->second->isTickedByHand = old.isTickedByHand;
            first = first.value_or(&row - rows_.data());
            return true;
        });
    rows_.insert(rows_.begin() + first.value_or(0), made.begin(), made.end());
    std::erase_if(rows_, [](const Row& row) { return row.takes.empty(); });
    tickNewSounds();
    endResetModel();
    return static_cast<int>(first.value_or(0));
}

ProposedCue ProposalModel::cueOf(const Row& row) const {
    ProposedCue cue{.name = row.name, .folder = baseFolder_};
    for (const TakeRow& take : row.takes) cue.sounds.push_back(take.sound);
    if (row.offer) cue.layout = offers_[*row.offer].whole.layout;
    if (folderTree_) cue.folder = folderTree_->folderOf(cue.sounds);
    return cue;
}

bool ProposalModel::changesProject(int row) const {
    return std::ranges::any_of(rows_[row].takes,
                               [](const TakeRow& take) { return take.isTicked || take.isTickedByHand; });
}

void ProposalModel::setDestination(const Destination& destination) {
    destination_ = destination;
    tickNewSounds();
    announceChange();
}

QModelIndex ProposalModel::group(const QModelIndexList& chosen) {
    return regroup(chosen, true);
}

QModelIndex ProposalModel::split(const QModelIndexList& chosen) {
    return regroup(chosen, false);
}

QModelIndex ProposalModel::regroup(const QModelIndexList& chosen, bool intoOne) {
    constexpr int wholeCue = -1;
    std::set<std::pair<int, int>> places;
    for (const QModelIndex& index : chosen) places.emplace(cueRowOf(index), isTake(index) ? index.row() : wholeCue);
    if (places.empty()) return {};

    beginResetModel();
    std::vector<Row> rows;
    std::vector<std::size_t> made;
    std::set<std::string> taken;
    for (int row = 0; row < std::ssize(rows_); ++row) {
        std::vector<TakeRow> staying;
        std::vector<TakeRow> leaving;
        for (int take = 0; take < std::ssize(rows_[row].takes); ++take)
            (places.contains({row, wholeCue}) || places.contains({row, take}) ? leaving : staying)
                .push_back(std::move(rows_[row].takes[take]));
        if (!staying.empty()) {
            taken.insert(matchKey(rows_[row].name.toStdString()));
            rows.emplace_back(rows_[row]).takes = std::move(staying);
        }
        for (TakeRow& take : leaving) {
            if (!intoOne || made.empty()) {
                made.push_back(rows.size());
                rows.emplace_back();
            }
            rows[made.back()].takes.push_back(std::move(take));
        }
    }
    for (const std::size_t row : made) {
        std::vector<FoundSound> sounds;
        for (const TakeRow& take : rows[row].takes) sounds.push_back(take.sound);
        const std::string name = freeName(nameForTakes(sounds).toStdString(),
                                          [&](const std::string& n) { return taken.contains(matchKey(n)); });
        taken.insert(matchKey(name));
        rows[row].name = toQt(name);
        rows[row].isNamedByHand = true;
    }
    rows_ = std::move(rows);
    countNames();
    endResetModel();
    return index(static_cast<int>(made.front()), NameColumn);
}

std::vector<ProposedCue> ProposalModel::chosenCues() const {
    std::vector<ProposedCue> cues;
    for (const Row& row : rows_) {
        ProposedCue cue = cueOf(row);
        cue.home = homeOf(row);
        cue.sounds.clear();
        for (const TakeRow& take : row.takes) {
            if (!take.isTicked) continue;
            FoundSound& sound = cue.sounds.emplace_back(take.sound);
            if (const KnownTake* known = destination_.knownTakeOf(sound); hasChanged(known)) sound.updates = *known;
        }
        if (cue.sounds.empty()) continue;
        checkParameters(cue, document_.catalog());
        cues.push_back(std::move(cue));
    }
    return cues;
}

void ProposalModel::tickNewSounds() {
    const Catalog& catalog = document_.catalog();
    for (Row& row : rows_) {
        if (row.isNamedByHand) continue;
        row.name = row.proposedName;
        if (destination_.cueNamed(row.name, catalog, document_.names()))
            row.name = destination_.nameFor(cueOf(row), catalog, document_.names());
    }
    for (Row& row : rows_)
        for (TakeRow& take : row.takes)
            if (const KnownTake* known = destination_.knownTakeOf(take.sound); !take.isTickedByHand)
                take.isTicked = !known || hasChanged(known);
    countNames();
}

void ProposalModel::countNames() {
    rowsNamed_.clear();
    tickedTakes_ = 0;
    for (const Row& row : rows_) {
        const std::ptrdiff_t ticked = tickedAmong(row.takes);
        tickedTakes_ += ticked;
        if (ticked > 0) ++rowsNamed_[matchKey(row.name.toStdString())];
    }
}

void ProposalModel::announceChange() {
    if (!rows_.empty()) emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
}

QString ProposalModel::noteOnPlayed(std::span<const TakeRow> takes) const {
    std::set<CueId> cues;
    std::set<KnownTake::State> standings;
    for (const TakeRow& take : takes) {
        const KnownTake* known = destination_.knownTakeOf(take.sound);
        if (!known) return {};
        cues.insert(known->cue);
        standings.insert(known->state);
    }
    const QString first = toQt(document_.catalog().cues[*cues.begin()].name);
    const QString names = cues.size() == 1 ? first : tr("%1 and others").arg(first);
    if (standings.contains(KnownTake::State::Changed)) return tr("Updates %1").arg(names);
    return (standings.contains(KnownTake::State::Played) ? tr("Already in %1") : tr("Was removed from %1")).arg(names);
}

std::optional<CueId> ProposalModel::homeOf(const Row& row) const {
    for (const TakeRow& take : row.takes)
        if (const KnownTake* known = destination_.knownTakeOf(take.sound); known && !row.isNamedByHand)
            return known->cue;
    return destination_.cueNamed(row.name, document_.catalog(), document_.names());
}

QString ProposalModel::noteOn(const Row& row) const {
    QString played = noteOnPlayed(row.takes);
    if (tickedAmong(row.takes) == 0) return played.isEmpty() ? tr("Left out") : played;
    const auto isUpdate = [&](const TakeRow& take) { return hasChanged(destination_.knownTakeOf(take.sound)); };
    if (!played.isEmpty() && std::ranges::any_of(row.takes, isUpdate)) return played;
    const Catalog& catalog = document_.catalog();
    const std::string name = row.name.toStdString();
    const std::vector<CueId> namesakes = document_.names().namedAlike(name);
    const std::optional<CueId> own =
        Destination{destination_.bank, Destination::Bank::Chosen}.cueNamed(row.name, catalog, document_.names());
    if (const std::optional<CueId> home = own ? own : homeOf(row)) {
        const Cue& cue = catalog.cues[*home];
        const QString what = namesMatch(cue.name, name) ? tr("the cue of this name") : toQt(cue.name);
        const bool isKnown = std::ranges::any_of(
            row.takes, [&](const TakeRow& take) { return destination_.knownTakeOf(take.sound) != nullptr; });
        const bool fits =
            awaitsSound(cue) || (row.offer ? cue.mode == offers_[*row.offer].whole.layout.mode : cue.parts.empty());
        if (!fits && !isKnown) return tr("Does not fit %1, so it gets a number").arg(what);
        const bool standsIn = !cue.clips.empty() && awaitsSound(cue);
        const QString note = (standsIn ? tr("Replaces the placeholder of %1") : tr("Adds to %1")).arg(what);
        return cue.bank == destination_.bank ? note : tr("%1, in %2").arg(note, toQt(catalog.banks[cue.bank].name));
    }
    if (rowsNamed_.at(matchKey(name)) > 1) return tr("Joins the row of this name");
    if (namesakes.empty() && played.isEmpty() && (folderTree_ || !baseFolder_.empty()))
        if (const std::string folder = cueOf(row).folder; !folder.empty())
            return tr("In the folder %1").arg(toQt(folder));
    if (namesakes.empty()) return played;
    return tr("Also a cue in %1").arg(toQt(catalog.banks[catalog.cues[namesakes.front()].bank].name));
}

QModelIndex ProposalModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, column, parent.isValid() ? static_cast<quintptr>(parent.row()) + 1 : 0);
}

QModelIndex ProposalModel::parent(const QModelIndex& child) const {
    return isTake(child) ? createIndex(cueRowOf(child), 0) : QModelIndex();
}

int ProposalModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) return static_cast<int>(rows_.size());
    if (isTake(parent) || parent.column() != 0) return 0;
    const auto takes = static_cast<int>(rows_[parent.row()].takes.size());
    return takes > 1 ? takes : 0;
}

QVariant ProposalModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("Cue"), tr("Sounds"), tr("Note")}.value(section);
}

Qt::ItemFlags ProposalModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags plain = QAbstractItemModel::flags(index);
    if (index.column() != NameColumn) return plain;
    return plain | Qt::ItemIsUserCheckable | (isTake(index) ? Qt::NoItemFlags : Qt::ItemIsEditable);
}

const FoundSound& ProposalModel::soundAt(const QModelIndex& index) const {
    return rows_[cueRowOf(index)].takes[isTake(index) ? index.row() : 0].sound;
}

QVariant ProposalModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Row& row = rows_[cueRowOf(index)];
    const std::span takes = isTake(index) ? std::span(row.takes).subspan(index.row(), 1) : std::span(row.takes);
    if (role == Qt::CheckStateRole && index.column() == NameColumn) {
        const std::ptrdiff_t ticked = tickedAmong(takes);
        if (ticked == 0) return Qt::Unchecked;
        return ticked == std::ssize(takes) ? Qt::Checked : Qt::PartiallyChecked;
    }
    if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
    const std::filesystem::path& first = takes.front().sound.belowSource;
    if (index.column() == NameColumn) return isTake(index) ? pathToQt(first.filename()) : row.name;
    if (index.column() == NoteColumn) return isTake(index) ? noteOnPlayed(takes) : noteOn(row);
    if (isTake(index)) return row.offer ? takes.front().sound.labels.join(", ") : pathToQt(first.parent_path());
    if (row.offer)
        return tr("%1; %2").arg(counted(std::ssize(takes), tr("sound"), tr("sounds")),
                                describe(offers_[*row.offer].whole.layout));
    if (takes.size() == 1) return pathToQt(first);
    return tr("%1 takes: %2 to %3")
        .arg(QString::number(takes.size()), pathToQt(first.stem()), pathToQt(takes.back().sound.file.stem()));
}

bool ProposalModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (index.column() != NameColumn) return false;
    Row& row = rows_[cueRowOf(index)];
    if (role == Qt::CheckStateRole) {
        for (TakeRow& take : isTake(index) ? std::span(row.takes).subspan(index.row(), 1) : std::span(row.takes)) {
            take.isTicked = value.toInt() != Qt::Unchecked;
            take.isTickedByHand = true;
        }
    } else if (role == Qt::EditRole && !isTake(index)) {
        try {
            row.name = toQt(checkedName(value.toString()));
            row.isNamedByHand = true;
        } catch (const EditRefused& refusal) {
            emit refused(refusal.what());
            return false;
        }
    } else {
        return false;
    }
    countNames();
    const QModelIndex cue = this->index(cueRowOf(index), NameColumn);
    if (const int takes = rowCount(cue); takes > 0)
        emit dataChanged(this->index(0, NameColumn, cue), this->index(takes - 1, NameColumn, cue));
    announceChange();
    return true;
}

} // namespace cuestack
