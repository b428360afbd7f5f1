#include "models/workspace/shown_parts.h"

#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/parts/mode_edits.h"

namespace cuestack {
namespace {

bool holdsEveryWord(const ShownParts::Row& row, const QStringList& words) {
    std::string text = row.title.toStdString();
    for (const std::string& label : row.written->when) text += '\n' + label;
    forEachNode(*row.sound, [&](const SoundNode& node) {
        for (const Clip& clip : node.settings.clips) text += '\n' + clip.file;
    });
    const QString key = toQt(matchKey(text));
    return std::ranges::all_of(words, [&](const QString& word) { return key.contains(word); });
}

} // namespace

ShownParts::ShownParts(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace.selection, &Selection::changed, this, &ShownParts::followSelection);
    connect(&workspace.document, &Document::aboutToReset, this, [this] { listening_ = {}; });
    connect(&workspace.document, &Document::changed, this, [this](const Catalog& before) {
        listening_.follow(before, workspace_.catalog());
        load();
        followSelection();
    });
    connect(&workspace.peaks, &PeakStore::ready, this, [this] { layout_.reset(); });
    followSelection();
}

void ShownParts::load() {
    const Cue* written = holder_ ? findPart(workspace_.catalog(), *holder_) : nullptr;
    const bool hasRows = written && !written->cue && (holdsParts(*written) || !written->tail.empty());
    layout_.reset();
    rows_.clear();
    written_ = hasRows ? *written : Cue();
    adoptLayers(written_);
    sound_ = hasRows ? soundAt(ancestryOf(workspace_.document), *holder_) : SoundNode();
    if (hasRows && !holdsParts(written_)) rows_.push_back({ownClips, &written_, &sound_});
    for (std::size_t step = 0; step < std::min(sound_.parts.size(), written_.parts.size()); ++step)
        rows_.push_back({step, &written_.parts[step], &sound_.parts[step]});
    if (!sound_.tail.empty()) rows_.push_back({PartPath::tail, &written_.tail.front(), &sound_.tail.front()});
    const QString title = titleOfPart(written_);
    for (Row& row : rows_) row.title = titleWithin(title, *row.written);
    if (const QStringList words = toQt(matchKey(filter_.toStdString())).split(' ', Qt::SkipEmptyParts);
        !words.isEmpty())
        std::erase_if(rows_, [&](const Row& row) { return row.step == ownClips || !holdsEveryWord(row, words); });
    showsRows_ = holdsParts(written_) || (hasRows && showsRows_);
    std::erase_if(chosen_, [this](std::size_t step) {
        return step == PartPath::tail ? sound_.tail.empty() : step >= sound_.parts.size();
    });
    applyMarks();
}

void ShownParts::followSelection() {
    const Selection& selection = workspace_.selection;
    const std::optional<CueId> cue = selection.currentCue();
    const std::optional<CuePart> now = cue ? std::optional(CuePart{*cue, selection.openedPart()}) : std::nullopt;
    const bool isReplaced = std::exchange(holder_, now) != now;
    if (isReplaced) {
        showsRows_ = false;
        chosen_.clear();
        filter_.clear();
        load();
    }
    if (selection.partPath() != selection.openedPart()) {
        current_ = selection.partPath().steps().back();
        const bool areLayersChosenToo =
            !chosen_.empty() && chosen_.back() == current_ && !findPart(workspace_.catalog(), placeOf({chosen_[0]}));
        if (!areLayersChosenToo) chosen_ = selection.partSteps();
        showsRows_ = true;
    } else if (!selection.part() || !isOnlyLayers(*selection.part()) || selection.isSeveralCues()) {
        // Layers are no parts yet, so only this knows which are selected.
        chosen_.clear();
    }
    listChosen();
    if (isReplaced) emit replaced();
    emit changed();
}

void ShownParts::setFilter(const QString& filter) {
    if (std::exchange(filter_, filter) == filter) return;
    load();
    // A command never acts on a part that the filter hides.
    PartSteps listed = chosen_;
    if (std::erase_if(listed, [this](std::size_t step) { return !isListed(step); }) > 0)
        return choose(listed, current_);
    emit changed();
}

void ShownParts::listChosen() {
    if (filter_.isEmpty() || std::ranges::all_of(chosen_, [this](std::size_t step) { return isListed(step); })) return;
    filter_.clear();
    load();
}

void ShownParts::chooseWhole() {
    choose({});
    showsRows_ = holdsParts(written_);
    emit changed();
}

ClipMode ShownParts::mode() const {
    return holdsParts(written_) ? modeOf(written_, sound_) : ClipMode::Sequence;
}

std::optional<ParameterId> ShownParts::parameter() const {
    const std::optional<std::string>& name = sound_.settings.parameter;
    return name && followsParameter(mode()) ? workspace_.catalog().find<Parameter>(*name) : std::nullopt;
}

std::vector<ParameterId> ShownParts::parametersUsed() const {
    std::vector<ParameterId> used;
    std::set<std::string> seen;
    const auto add = [&](const std::string& name) {
        const auto id = seen.insert(name).second ? workspace_.catalog().find<Parameter>(name) : std::nullopt;
        if (id && std::ranges::count(used, *id) == 0) used.push_back(*id);
    };
    forEachNode(sound_, [&](const SoundNode& node) {
        const Cue& cue = node.settings;
        if (cue.parameter && followsParameter(cue.mode)) add(*cue.parameter);
        for (const Curve& curve : cue.curves) add(curve.parameter);
    });
    return used;
}

CuePart ShownParts::placeOf(const Row& row) const {
    return row.step == ownClips || holder_->path.isFull() ? *holder_
                                                          : CuePart{holder_->cue, holder_->path.child(row.step)};
}

const SoundLayout& ShownParts::layout() const {
    if (!layout_)
        layout_ = layOut(sound_, workspace_.catalog(), [this](const std::string& file) {
            const PeaksPtr peaks = workspace_.peaks.outline(workspace_.document.resolve(file));
            return peaks && peaks->error().empty() ? std::optional(sizeOf(peaks->info())) : std::nullopt;
        });
    return *layout_;
}

const SoundLayout& ShownParts::layoutOf(const Row& row) const {
    return row.isPart() ? layout().parts[row.step] : row.step == ownClips ? layout() : layout().tail.front();
}

std::optional<std::size_t> ShownParts::currentRow() const {
    const auto row = std::ranges::find(rows_, current_, &Row::step);
    return row != rows_.end() && isChosen(*row) ? std::optional<std::size_t>(row - rows_.begin()) : std::nullopt;
}

void ShownParts::choose(PartSteps steps, std::optional<std::size_t> current) {
    if (!holder_) return;
    std::erase(steps, ownClips);
    std::ranges::sort(steps);
    chosen_ = std::move(steps);
    if (!chosen_.empty()) current_ = current && std::ranges::count(chosen_, *current) > 0 ? *current : chosen_.front();
    const bool isWritten = !chosen_.empty() && findPart(workspace_.catalog(), placeOf({current_}));
    if (isWritten)
        workspace_.selection.selectPart(placeOf({current_}).path, chosen_);
    else
        workspace_.selection.selectPart(PartPath(holder_->path));
    listChosen();
    emit changed();
}

std::vector<const ShownParts::Row*> ShownParts::rowsWith(const Row& row) const {
    if (!isChosen(row)) return {&row};
    std::vector<const Row*> all;
    for (const Row& other : rows_)
        if (isChosen(other)) all.push_back(&other);
    return all;
}

bool ShownParts::editList(const QString& undoText, const std::function<PartSteps(Catalog&, const CuePart&)>& change) {
    if (!holder_) return false;
    const CuePart holder = *holder_;
    PartSteps steps;
    if (!workspace_.document.edit(undoText, [&](Catalog& draft) { steps = change(draft, holder); })) return false;
    if (holder_ == holder) choose(std::move(steps));
    return true;
}

bool ShownParts::editHolder(const QString& undoText, const std::function<void(Cue&)>& change, Gesture gesture) {
    const auto edit = [&](Catalog& draft) {
        updatePart(draft, *holder_, [&](Cue& holder) {
            adoptLayers(holder);
            change(holder);
        });
    };
    return holder_ && workspace_.document.edit(undoText, edit, gesture);
}

bool ShownParts::setParts(const char* key, const std::vector<std::pair<std::size_t, Value>>& values, Gesture gesture) {
    if (!holder_) return false;
    const Field<Cue>& field = fieldOf<Cue>(key);
    const PartSteps chosen = chosen_;
    const auto edit = [&](Catalog& draft) {
        std::vector<std::pair<PartPath, Value>> checked;
        checked.reserve(values.size());
        for (const auto& [step, value] : values)
            checked.emplace_back(placeOf({step}).path, applied(field, {value}, field.defaultValue));
        updatePart(draft, *holder_, adoptLayers);
        setInEffect(draft, workspace_.document.names(), holder_->cue, field, checked);
    };
    if (!workspace_.document.edit(tr("Set %1").arg(field.label), edit, gesture)) return false;
    if (chosen != chosen_) choose(chosen, current_); // Its layers have just become parts.
    return true;
}

bool ShownParts::setHolder(const char* key, const Entry& entry, Gesture gesture) {
    return holder_ &&
           editSetting(workspace_.document, {{holder_->cue, holder_->path}}, fieldOf<Cue>(key), entry, gesture);
}

void ShownParts::toggle(const Row& row, PartListening::Mark mark) {
    const bool isOn = !has(row, mark);
    for (const Row* each : rowsWith(row))
        if (each->step != ownClips) listening_.set(placeOf(*each), mark, isOn);
    applyMarks();
    emit changed();
}

void ShownParts::clearMarks() {
    if (holder_) listening_.clear(holder_->cue);
    applyMarks();
    emit changed();
}

void ShownParts::applyMarks() {
    std::vector<CuePart> silenced;
    if (holder_) silenced = listening_.silencedIn(workspace_.catalog(), holder_->cue);
    for (Row& row : rows_)
        row.isSilenced = std::ranges::binary_search(silenced, placeOf(row).path, std::less<PartPath>(), &CuePart::path);
    workspace_.audition.silenceParts(std::move(silenced));
}

} // namespace cuestack
