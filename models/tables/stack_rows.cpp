#include "models/tables/stack_rows.h"

#include "engine/base/text.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/edits/list_edits.h"
#include "models/edits/name_edits.h"

namespace cuestack {
namespace {

QString ordinal(std::size_t number) {
    constexpr std::array suffixes{"th", "st", "nd", "rd"};
    const bool isPlain = number % 100 / 10 == 1 || number % 10 >= suffixes.size();
    return QString::number(number) + suffixes[isPlain ? 0 : number % 10];
}

std::vector<StackRows::Row> rowsOf(const Catalog& catalog) {
    std::vector<StackRows::Row> rows;
    for (const StackId id : catalog.inOrder<Stack>()) {
        rows.push_back({StackRows::Kind::Heading, {id}});
        for (std::size_t index = 0; index < catalog.stacks[id].tracks.size(); ++index)
            rows.push_back({StackRows::Kind::Track, {id, index}});
        rows.push_back({StackRows::Kind::Adder, {id}});
    }
    return rows;
}

} // namespace

StackRows::StackRows(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace), activity_(workspace.document, workspace.audition),
      problems_(targetProblemsIn(workspace.problems.problems())) {
    listStacks();
    connect(&workspace.document, &Document::aboutToReset, this, [this] {
        beginResetModel();
        rows_.clear();
        headings_.clear();
        problems_.clear();
        plans_.clear();
        loads_.clear();
        cueCounts_.reset();
        endResetModel();
    });
    connect(&workspace.document, &Document::reset, this, &StackRows::listStacks);
    connect(&workspace.document, &Document::changed, this, &StackRows::follow);
    connect(&activity_, &TrackActivity::changed, this, [this] { refresh(Sound, State); });
    connect(&workspace.audition, &Audition::ticked, this, &StackRows::followLoads);
    connect(&workspace.problems, &ProblemMonitor::changed, this, [this] {
        TargetProblems problems = targetProblemsIn(workspace_.problems.problems());
        if (problems == problems_) return;
        problems_ = std::move(problems);
        plans_.clear();
        refresh(State, State);
    });
}

void StackRows::follow(const Catalog& before) {
    plans_.clear();
    cueCounts_.reset();
    if (workspace_.catalog().stacks != before.stacks) listStacks();
    refresh(Name, State);
}

// Only the rows that differ come and go, so that the selection, an open editor and the scroll position stay.
void StackRows::listStacks() {
    std::vector<Row> rows = rowsOf(workspace_.catalog());
    const auto [oldFirst, newFirst] = std::ranges::mismatch(rows_, rows);
    const auto [oldLast, newLast] =
        std::mismatch(rows_.rbegin(), std::reverse_iterator(oldFirst), rows.rbegin(), std::reverse_iterator(newFirst));
    const int first = static_cast<int>(oldFirst - rows_.begin());
    const int gone = static_cast<int>(oldLast.base() - oldFirst);
    const int added = static_cast<int>(newLast.base() - newFirst);

    if (gone > 0) {
        beginRemoveRows({}, first, first + gone - 1);
        rows_.erase(oldFirst, oldLast.base());
        endRemoveRows();
    }
    if (added > 0) beginInsertRows({}, first, first + added - 1);
    stacks_ = workspace_.catalog().stacks;
    rows_ = std::move(rows);
    plans_.clear();
    headings_.clear();
    for (int row = 0; row < rowCount(); row += static_cast<int>(stackOf(rows_[row]).tracks.size()) + 2)
        headings_[rows_[row].at.stack] = row;
    if (added > 0) endInsertRows();
}

void StackRows::followLoads() {
    std::map<StackId, std::pair<int, int>> loads;
    for (const EngineStatus::StackLoad& load : workspace_.audition.status().stacks)
        if (load.sounding + load.waiting > 0 || load.repeats) loads[load.stack] = {load.sounding, load.waiting};
    if (loads == loads_) return;
    loads_ = std::move(loads);
    refresh(Sound, State);
}

bool StackRows::isBusy(StackId stack) const {
    return loads_.contains(stack);
}

void StackRows::play(StackId stack) {
    // Whether it is busy is known a moment late, so it is always stopped.
    stop(stack);
    workspace_.audition.startStack(stack);
}

void StackRows::stop(StackId stack) {
    // An idle stack has no play to report its stop.
    activity_.forgetOutcomes(stack);
    workspace_.audition.clearStack(stack);
}

void StackRows::refresh(Column first, Column last) {
    if (!rows_.empty()) emit dataChanged(index(0, first), index(rowCount() - 1, last));
}

int StackRows::headingOf(StackId stack) const {
    const auto heading = headings_.find(stack);
    return heading == headings_.end() ? -1 : heading->second;
}

int StackRows::adderOf(StackId stack) const {
    return headingOf(stack) < 0 ? -1 : rowOf({stack, stacks_[stack].tracks.size()});
}

const TrackPlan& StackRows::planOf(TrackRef track) const {
    std::vector<TrackPlan>& plans = plans_[track.stack];
    if (plans.empty())
        plans = planTracks(workspace_.catalog(), workspace_.document.names(), workspace_.document.inheritance(),
                           stacks_[track.stack], problems_);
    return plans[track.index];
}

bool StackRows::namesFile(TrackRef track) const {
    return !planOf(track).cue && planOf(track).outcome != TrackPlan::Outcome::Missing;
}

const FieldInfo& StackRows::numberFieldOf(const Row& row) {
    if (row.kind == Kind::Track) return fieldOf<Track>("priority");
    return fieldOf<Stack>("limit");
}

Value StackRows::numberOf(const Row& row) const {
    if (row.kind == Kind::Track) return static_cast<double>(planOf(row.at).priority);
    return fieldOf<Stack>("limit").get(stackOf(row));
}

int StackRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int StackRows::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

Qt::ItemFlags StackRows::flags(const QModelIndex& index) const {
    if (!index.isValid()) return {};
    const Kind kind = rowAt(index.row()).kind;
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    flags.setFlag(Qt::ItemIsEditable, index.column() == Name || (index.column() == Number && kind != Kind::Adder));
    flags.setFlag(Qt::ItemIsUserCheckable, index.column() == Async && kind != Kind::Adder);
    return flags;
}

StackRows::Cell StackRows::headingCell(const Row& row, int column) const {
    const Stack& stack = stackOf(row);
    if (column == Name) return {toQt(stack.name), Tone::Plain, tr("Double-click to rename, drag to reorder.")};
    if (column == Async) return {tr("async"), Tone::Dim, fieldOf<Stack>("async").help};
    if (column == Number)
        return {stack.limit ? tr("limit %1").arg(*stack.limit) : tr("no limit"), stack.limit ? Tone::Plain : Tone::Dim,
                numberFieldOf(row).help + tr("\nDrag sideways. Double-click to type. Backspace for no limit.")};
    if (column == State && isBusy(row.at.stack)) return {tr("Stop"), Tone::Plain, tr("Stop and empty this stack.")};
    if (column == State) return {tr("Play"), Tone::Plain, tr("Start this stack's tracks, as a game would.")};
    if (!isBusy(row.at.stack)) return contentCell(stack);
    const auto [sounding, waiting] = loads_.at(row.at.stack);
    const int held = sounding + (stack.whenFull == WhenFull::Wait && stack.limit ? 0 : waiting);
    const QString help = tr("%1 sounding, %2 waiting").arg(sounding).arg(waiting);
    if (!stack.limit) return {tr("%1 held").arg(held), Tone::Good, help};
    const bool isFull = held >= *stack.limit;
    return {(isFull ? tr("%1 of %2, full") : tr("%1 of %2")).arg(held).arg(*stack.limit),
            isFull ? Tone::Warning : Tone::Good, help};
}

StackRows::Cell StackRows::contentCell(const Stack& stack) const {
    if (!cueCounts_) {
        cueCounts_.emplace();
        const Catalog& catalog = workspace_.catalog();
        const RecordFinder stacks(catalog.stacks);
        const Field<Cue>& field = fieldOf<Cue>("stack");
        catalog.cues.forEach([&](CueId, const Cue& written) {
            const Cue& cue = holderOf(field, written, workspace_.document.inheritance().passedDownBy(written.folder));
            if (const auto id = cue.stack ? stacks.find(*cue.stack) : std::nullopt)
                ++(*cueCounts_)[catalog.stacks[*id].name];
        });
    }
    const int cues = (*cueCounts_)[stack.name];
    QStringList parts;
    if (!stack.tracks.empty() || cues == 0) parts += counted(std::ssize(stack.tracks), tr("track"), tr("tracks"));
    if (stack.repeat) parts += tr("repeats");
    if (cues > 0) parts += counted(cues, tr("cue"), tr("cues"));
    return {parts.join(", "), Tone::Dim,
            parts.join(", ") +
                tr("\nTracks play when the stack is started. Cues queue here whenever they are played.")};
}

StackRows::Cell StackRows::trackCell(const Row& row, int column) const {
    const Track& track = stackOf(row).tracks[row.at.index];
    const QString gainHelp = planOf(row.at).cue  ? tr("Click to edit its cue's gain and waveform.")
                             : namesFile(row.at) ? tr("To set its gain or cut it, right-click and make it a cue.")
                                                 : tr("No cue or playable file has this name.");
    switch (column) {
    case Name:
        return {toQt(track.target), Tone::Plain,
                toQt(track.target) + '\n' + gainHelp +
                    tr("\nDouble-click to choose another sound. Drag, or Alt+Up and Down, to move.")};
    case Sound: {
        const std::optional<CueId> cue = planOf(row.at).cue;
        const QString length = cue ? describeLength(workspace_.problems.lengthOf(*cue)) : QString();
        return {{}, Tone::Plain, length.isEmpty() ? gainHelp : length + '\n' + gainHelp};
    }
    case Async: return {tr("async"), track.async ? Tone::Plain : Tone::Inherited, fieldOf<Track>("async").help};
    case Number:
        return {tr("priority %1").arg(planOf(row.at).priority), track.priority ? Tone::Plain : Tone::Inherited,
                tr("Lower starts first. In italics, it is the cue's.\n"
                   "Drag sideways. Double-click to type. Backspace to follow the cue.")};
    case State: return stateCell(row);
    default: return {};
    }
}

StackRows::Cell StackRows::stateCell(const Row& row) const {
    const std::optional<TrackActivity::Report> report = activity_.reportOf(row.at);
    if (report && (report->event != Event::End || isBusy(row.at.stack))) {
        const QString why = explanationOf(report->reason);
        switch (report->event) {
        case Event::Start:
        case Event::Seek:
        case Event::Real:
        case Event::Resume: return {tr("playing"), Tone::Good};
        case Event::Virtual: return {tr("virtual"), Tone::Warning, why};
        case Event::Pause: return {tr("paused"), Tone::Plain};
        case Event::Steal: return {tr("stolen"), Tone::Warning, why};
        case Event::Wait: return {tr("waiting"), Tone::Plain, why};
        case Event::End: return {tr("played"), Tone::Dim};
        case Event::Missing: return {tr("missing"), Tone::Error, why};
        default: return {tr("dropped"), Tone::Error, why};
        }
    }
    const TrackPlan& plan = planOf(row.at);
    switch (plan.outcome) {
    case TrackPlan::Outcome::Plays:
        return {tr("plays %1").arg(ordinal(plan.turn)), Tone::Dim, tr("Tracks start by priority, then as listed.")};
    case TrackPlan::Outcome::OverLimit:
        return {tr("over limit"), Tone::Warning,
                tr("The stack's limit leaves no place for it, so it will be dropped or stolen.")};
    case TrackPlan::Outcome::BankClosed:
        return {tr("bank closed"), Tone::Warning, tr("Its cue is in a bank that is not open.")};
    case TrackPlan::Outcome::Missing: break;
    }
    return {tr("missing"), Tone::Error, toQt(problems_.at(stackOf(row).tracks[row.at.index].target).message)};
}

QVariant StackRows::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Row& row = rowAt(index.row());
    const Stack& stack = stackOf(row);
    const int column = index.column();
    if (role == Qt::CheckStateRole && column == Async && row.kind != Kind::Adder) {
        const std::optional<bool> own = row.kind == Kind::Track ? stack.tracks[row.at.index].async : std::nullopt;
        return own.value_or(stack.async) ? Qt::Checked : Qt::Unchecked;
    }
    if (role == Qt::EditRole && row.kind == Kind::Adder) return QString();
    if (role == Qt::EditRole && column == Number) return exactText(numberFieldOf(row), numberOf(row));
    if (role != Qt::DisplayRole && role != Qt::EditRole && role != Qt::ToolTipRole && role != toneRole) return {};

    Cell cell;
    if (row.kind == Kind::Heading)
        cell = headingCell(row, column);
    else if (row.kind == Kind::Track)
        cell = trackCell(row, column);
    else if (column == Name)
        cell = {tr("Add track"), Tone::Dim, tr("Type a cue's name, or drop cues or audio files on the card.")};
    else if (column == Sound)
        cell = {tr("Add files\u2026"), Tone::Dim, tr("Choose audio files to add as tracks.")};
    if (role == toneRole) return static_cast<int>(cell.tone);
    return role == Qt::ToolTipRole ? cell.help : cell.text;
}

bool StackRows::setName(const Row& row, const QString& typed) {
    Document& document = workspace_.document;
    const std::string target = typed.trimmed().toStdString();
    if (row.kind == Kind::Heading)
        return document.edit(tr("Rename stack"), [&](Catalog& draft) { renameRecord(draft, row.at.stack, typed); });
    if (row.kind == Kind::Adder)
        return !target.empty() &&
               document.edit(tr("Add track"), [&](Catalog& draft) { addTracks(draft, row.at.stack, {target}); });
    return document.edit(tr("Set Target"), [&](Catalog& draft) {
        setElementField(draft, row.at.stack, &Stack::tracks, row.at.index, fieldOf<Track>("target"), {target});
    });
}

bool StackRows::setNumber(Row row, const Entry& entry, Gesture gesture) {
    const TrackRef track = row.at;
    if (row.kind == Kind::Heading)
        return editField(workspace_.document, {track.stack}, fieldOf<Stack>("limit"), entry, gesture);
    const Field<Track>& field = fieldOf<Track>("priority");
    const double shown = planOf(track).priority;
    const auto change = [&](Catalog& draft) {
        draft.stacks.update(track.stack,
                            [&](Stack& stack) { field.edit(stack.tracks[track.index], applied(field, entry, shown)); });
    };
    return workspace_.document.edit(tr("Set Priority"), change, gesture);
}

bool StackRows::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Row row = rowAt(index.row());
    Document& document = workspace_.document;
    if (role == Qt::CheckStateRole && flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        const bool async = value.toInt() == Qt::Checked;
        if (row.kind == Kind::Heading) return editField(document, {row.at.stack}, fieldOf<Stack>("async"), {async});
        return document.edit(tr("Set Async"), [&](Catalog& draft) { setTrackAsync(draft, row.at, async); });
    }
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) return false;
    if (index.column() == Name) return setName(row, value.toString());
    try {
        return setNumber(row, parseEntry(numberFieldOf(row), value.toString()));
    } catch (const EditRefused& refusal) {
        emit document.refused(refusal.what());
        return false;
    }
}

} // namespace cuestack
