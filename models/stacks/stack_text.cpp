#include "models/stacks/stack_text.h"

#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_writer.h"
#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/edits/stack_edits.h"
#include "models/merge/carry_edits.h"

namespace cuestack {
namespace {

int closingLineOf(std::string_view text) {
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, text.rfind('}')), '\n'));
}

bool sameSettings(Stack a, const Stack& b) {
    a.name = b.name;
    a.rank = b.rank;
    return a == b;
}

/// What the reader lets pass in a stack file, but this document could not hold.
void checkStorable(const Catalog& typed, const Catalog& current, Problems& problems) {
    if (current.shape == Shape::Project)
        for (const Json& note : typed.unknown)
            problems.push_back({.line = note.line,
                                .place = "stack " + inQuotes(note.key),
                                .message = "must be an object in { }, not text"});
    typed.stacks.forEach([&](StackId, const Stack& stack) {
        if (stack.name == reservedStackName && !current.findStack(stack.name))
            problems.push_back({.line = stack.line.number,
                                .message = inQuotes(stack.name) + " marks a project, and cannot name a stack"});
    });
}

/// The typed stack as the document keeps it: without this text's line numbers, and without the `async` that a stack
/// file's text only spells out.
Stack storedForm(Stack typed, const Stack* stored, Shape shape) {
    typed.line = stored ? stored->line : SourceLine();
    for (Json& member : typed.unknown) member.line = 0;
    for (std::size_t index = 0; index < typed.tracks.size(); ++index) {
        Track& track = typed.tracks[index];
        const Track* old = stored && index < stored->tracks.size() ? &stored->tracks[index] : nullptr;
        if (shape == Shape::StackFile && old && !old->async && track.async == typed.async) track.async.reset();
        track.line = old ? old->line : SourceLine();
        for (Json& member : track.unknown) member.line = 0;
    }
    return typed;
}

void refuseSharedNames(const Catalog& draft) {
    std::set<std::string> names;
    draft.stacks.forEach([&](StackId, const Stack& stack) {
        if (!names.insert(foldCase(stack.name)).second)
            throw EditRefused(Document::tr("There is already a stack %1.").arg(toQt(inQuotes(stack.name))));
    });
}

} // namespace

std::string StackText::write() {
    // As the pane will hand it back: a comment's bytes may be no UTF-8, and that must not pass for typing.
    resumeFrom(toQt(writeStackText(document_.catalog())).toStdString());
    return soundText_;
}

void StackText::resumeFrom(std::string text) {
    readProblems_.clear();
    const Catalog read = readStackText(text, {}, readProblems_).value_or(Catalog());
    std::vector<Listed> stacks;
    read.stacks.forEach([&](StackId, const Stack& stack) {
        stacks.push_back({document_.catalog().findStack(stack.name), stack});
    });
    compareWith(std::move(text), read, std::move(stacks));
}

void StackText::compareWith(std::string text, const Catalog& read, std::vector<Listed> stacks) {
    listed_ = std::move(stacks);
    notes_ = read.unknown;
    commentsAround_ = read.comments;
    closingLine_ = closingLineOf(text);
    soundText_ = std::move(text);
}

bool StackText::apply(std::string_view text, Gesture gesture) {
    readProblems_.clear();
    const std::optional<Catalog> read = readStackText(text, {}, readProblems_);
    if (read) checkStorable(*read, document_.catalog(), readProblems_);
    if (!read || hasErrors(readProblems_)) return false;

    std::vector<Listed> typed;
    read->stacks.forEach([&](StackId, const Stack& stack) { typed.push_back({.stack = stack}); });
    const auto refusals = QObject::connect(&document_, &Document::refused, [this](const QString& why) {
        readProblems_.push_back({.line = 1, .message = why.toStdString()});
    });
    const auto change = [&](Catalog& draft) { merge(draft, typed, *read); };
    const bool isApplied = document_.edit(Document::tr("Edit stack JSON"), change, gesture);
    QObject::disconnect(refusals);
    if (!isApplied) return false;

    noteVanished(typed);
    compareWith(std::string(text), *read, std::move(typed));
    return true;
}

/// For each typed stack, the listed one that it continues: by name, else by settings, else by taking its very place.
std::vector<const StackText::Listed*> StackText::originsOf(const std::vector<Listed>& typed) const {
    std::map<std::string, std::size_t> byName;
    std::set<std::size_t> unclaimed;
    for (std::size_t index = 0; index < listed_.size(); ++index) {
        byName[foldCase(listed_[index].stack.name)] = index;
        unclaimed.insert(index);
    }
    std::vector<const Listed*> origins(typed.size());
    const auto claim = [&](std::size_t index, std::size_t origin) {
        if (unclaimed.erase(origin) > 0) origins[index] = &listed_[origin];
    };
    const auto isNewName = [&](std::size_t index) {
        return !origins[index] && !vanished_.contains(foldCase(typed[index].stack.name));
    };
    for (std::size_t index = 0; index < typed.size(); ++index)
        if (const auto named = byName.find(foldCase(typed[index].stack.name)); named != byName.end())
            claim(index, named->second);
    for (std::size_t index = 0; index < typed.size(); ++index) {
        if (!isNewName(index)) continue;
        const Stack& stack = typed[index].stack;
        const auto twin = std::ranges::find_if(unclaimed, [&](std::size_t origin) {
            return listed_[origin].stack.tracks == stack.tracks && sameSettings(listed_[origin].stack, stack);
        });
        if (twin != unclaimed.end()) claim(index, *twin);
    }
    for (std::size_t index = 0; index < typed.size(); ++index) {
        if (origins[index] || (index > 0 && !origins[index - 1])) continue;
        const std::size_t place = index == 0 ? 0 : static_cast<std::size_t>(origins[index - 1] - listed_.data()) + 1;
        const bool isAlone = (index + 1 == typed.size() || origins[index + 1]) && !unclaimed.contains(place + 1);
        if (isAlone && isNewName(index)) claim(index, place);
    }
    return origins;
}

StackId StackText::idForNewStack(const Catalog& draft, const std::string& name) const {
    const auto former = vanished_.find(foldCase(name));
    return former != vanished_.end() && !draft.stacks.find(former->second) ? former->second : draft.stacks.nextId();
}

// The cues of a stack that is typed away go on naming it: it may be back with the next key.
void StackText::merge(Catalog& draft, std::vector<Listed>& typed, const Catalog& read) const {
    const std::vector<const Listed*> origins = originsOf(typed);
    const std::set<const Listed*> continued(origins.begin(), origins.end());
    for (const Listed& old : listed_)
        if (old.id && !continued.contains(&old)) draft.stacks.remove(*old.id);

    StackRenames renames;
    std::vector<StackId> order;
    bool isReordered = !std::ranges::is_sorted(origins);
    for (std::size_t index = 0; index < typed.size(); ++index) {
        const Listed* origin = origins[index];
        const Stack& wanted = typed[index].stack;
        const Stack* stored = origin && origin->id ? draft.stacks.find(*origin->id) : nullptr;
        const bool isRenamed = !origin || origin->stack.name != wanted.name;
        const bool isChanged = !origin || !sameSettings(origin->stack, wanted);
        if (!stored && !isRenamed && !isChanged) continue; // Deleted elsewhere, and untouched here.

        const StackId id = stored ? *origin->id : idForNewStack(draft, wanted.name);
        typed[index].id = id;
        order.push_back(id);
        if (!isRenamed && !isChanged) continue;
        Stack stack = stored && !isChanged ? *stored : storedForm(wanted, stored, draft.shape);
        // Its card, or another program, may have changed it while the text had errors.
        if (stored && isChanged)
            if (const Stack old = storedForm(origin->stack, stored, draft.shape); !sameSettings(old, *stored))
                stack = mergeStack(old, stack, *stored);
        stack.name = stored && !isRenamed ? stored->name : wanted.name;
        stack.rank = stored ? stored->rank : wanted.rank;
        if (stored && stored->name != stack.name) renames[foldCase(stored->name)] = stack.name;
        isReordered = isReordered || !stored;
        draft.stacks.set(id, std::move(stack));
    }
    refuseSharedNames(draft);
    repointCues(draft, renames);
    if (draft.shape == Shape::StackFile && read.unknown != notes_) draft.unknown = read.unknown;
    setCommentsAroundStacks(draft, mergeComments(commentsAround_, read.comments, commentsAroundStacks(draft)));
    if (!isReordered) return;
    const std::set<StackId> inText(order.begin(), order.end());
    for (const StackId id : draft.stacksInOrder())
        if (!inText.contains(id)) order.push_back(id);
    putInOrder<Stack>(draft, order);
}

void StackText::noteVanished(const std::vector<Listed>& typed) {
    for (const Listed& old : listed_)
        if (old.id && !document_.catalog().stacks.find(*old.id)) vanished_[foldCase(old.stack.name)] = *old.id;
    for (const Listed& listed : typed) vanished_.erase(foldCase(listed.stack.name));
}

Problems StackText::problems(const TargetProblems& targets) const {
    Problems problems = readProblems_;
    if (!hasErrors(problems)) {
        // As a stack file, so that only the stacks are checked.
        Catalog shown = document_.catalog();
        shown.shape = Shape::StackFile;
        shown.unknown = notes_;
        shown.stacks = {};
        for (const Listed& listed : listed_) shown.stacks.add(listed.stack);
        std::ranges::move(validate(shown, document_.names(), {}), std::back_inserter(problems));

        for (const Listed& listed : listed_)
            for (const Track& track : listed.stack.tracks)
                if (const auto found = targets.find(track.target); found != targets.end())
                    problems.push_back(
                        {.severity = Severity::Warning, .line = track.line.number, .message = found->second.message});

        std::map<std::string, std::pair<std::string, int>> orphans;
        if (!vanished_.empty())
            shown.cues.forEach([&](CueId, const Cue& cue) {
                if (cue.stack && vanished_.contains(foldCase(*cue.stack)))
                    ++orphans.try_emplace(foldCase(*cue.stack), cue.name, -1).first->second.second;
            });
        for (const auto& [stack, users] : orphans) {
            if (shown.findStack(stack)) continue;
            const std::string others = users.second > 0 ? " and " + std::to_string(users.second) + " more" : "";
            problems.push_back({.severity = Severity::Warning,
                                .line = closingLine_,
                                .message = "the stack " + inQuotes(stack) + " is gone, but is still named by the cue " +
                                           inQuotes(users.first) + others});
        }
    }
    std::ranges::stable_sort(problems, {}, &Problem::line);
    return problems;
}

std::optional<std::pair<int, int>> StackText::linesOf(StackId stack) const {
    const auto listed = std::ranges::find(listed_, std::optional(stack), &Listed::id);
    if (listed == listed_.end()) return std::nullopt;
    const int first = listed->stack.line.number;
    const int next = listed + 1 == listed_.end() ? closingLine_ : (listed + 1)->stack.line.number;
    return std::pair(first, std::max(next, first + 1));
}

std::optional<StackId> StackText::stackAt(int line) const {
    const auto next =
        std::ranges::upper_bound(listed_, line, {}, [](const Listed& at) { return at.stack.line.number; });
    if (next == listed_.begin() || (line >= closingLine_ && line > (next - 1)->stack.line.number)) return std::nullopt;
    return (next - 1)->id;
}

} // namespace cuestack
