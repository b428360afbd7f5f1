#include "models/stacks/stack_text.h"

#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/references.h"
#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/merge/catalog_merge.h"
#include "models/merge/name_changes.h"

namespace cuestack {
namespace {

int closingLineOf(std::string_view text) {
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, text.rfind('}')), '\n'));
}

/// What the reader lets pass, but this document could not hold.
void checkStorable(const Catalog& typed, const Catalog& current, Problems& problems) {
    typed.stacks.forEach([&](StackId, const Stack& stack) {
        if (stack.name == reservedStackName && !current.find<Stack>(stack.name))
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

/// The document's stacks with their ids, but spelt as a text has them, so that the spelling is no edit.
Catalog stacksAsText(const Catalog& catalog) {
    Catalog stacks;
    stacks.stacks = catalog.stacks;
    Problems ignored;
    return nextRevision(
        stacks,
        readStackText(toQt(writeStackText(catalog)).toStdString(), {}, ignored, catalog.shape).value_or(stacks));
}

void dropAlias(Catalog& draft, StackId id, const std::string& alias) {
    draft.stacks.update(id, [&](Stack& stack) {
        std::erase_if(stack.aliases, [&](const std::string& own) { return sameName(own, alias); });
    });
}

int lineOfSetting(const Catalog& typed, const std::string& setting) {
    int line = 1;
    typed.stacks.forEach([&](StackId, const Stack& stack) {
        if ((setting + '.').starts_with("stacks." + stack.name + '.')) line = stack.line.number;
    });
    return line;
}

} // namespace

std::string StackText::write() {
    // As the pane will hand it back: a comment's bytes may be no UTF-8, and that must not pass for typing.
    resumeFrom(toQt(writeStackText(document_.catalog())).toStdString());
    return soundText_;
}

void StackText::resumeFrom(std::string text) {
    readProblems_.clear();
    conflicts_.clear();
    lacksAliases_ = false;
    Catalog read = readStackText(text, {}, readProblems_, document_.catalog().shape).value_or(Catalog());
    compareWith(std::move(text), std::move(read));
}

void StackText::compareWith(std::string text, Catalog read) {
    sound_ = std::move(read);
    listed_.clear();
    const RecordFinder<Stack> finder(document_.catalog().stacks);
    sound_.stacks.forEach([&](StackId, const Stack& stack) {
        listed_.push_back({finder.find(stack.name), stack.line.number});
    });
    closingLine_ = closingLineOf(text);
    soundText_ = std::move(text);
}

bool StackText::apply(std::string_view text, Gesture gesture, const Choices& choices) {
    readProblems_.clear();
    conflicts_.clear();
    std::optional<Catalog> read = readStackText(text, {}, readProblems_, document_.catalog().shape);
    if (read) checkStorable(*read, document_.catalog(), readProblems_);
    if (!read || hasErrors(readProblems_)) return false;

    const Catalog before = document_.catalog();
    const Catalog shown = stacksAsText(before);
    const RecordMatch match = matchRecords(sound_, *read, Following::Typing);
    const MergedCatalog merged =
        mergeCatalogs(baseFor(match.toLater), shown, withOldNames(*read, match.toEarlier), choices);
    conflicts_ = merged.conflicts;
    for (const Conflict& conflict : conflicts_)
        readProblems_.push_back({.line = lineOfSetting(*read, conflict.setting),
                                 .message = conflict.label.toStdString() + " was also changed outside this text"});
    if (!conflicts_.empty()) return false;

    const auto refusals = QObject::connect(&document_, &Document::refused, [this](const QString& why) {
        readProblems_.push_back({.line = 1, .message = why.toStdString()});
    });
    const auto change = [&](Catalog& draft) { store(draft, shown, merged.catalog, gesture); };
    const bool isApplied = document_.edit(Document::tr("Edit stack JSON"), change, gesture);
    QObject::disconnect(refusals);
    if (!isApplied) return false;

    document_.catalog().stacks.forEachChange(before.stacks, [&](StackId id, const Stack* old, const Stack* now) {
        if (!now) vanished_[foldCase(old->name)] = id;
        if (now) vanished_.erase(foldCase(now->name));
        lacksAliases_ = lacksAliases_ || (old && now && old->name != now->name);
    });
    compareWith(std::string(text), std::move(*read));
    return true;
}

Catalog StackText::baseFor(const IdMap& typedIds) const {
    Catalog base = sound_;
    for (const StackId id : lacksAliases_ ? base.stacks.ids() : std::vector<StackId>()) {
        const std::optional<StackId> stored = listed_.at(static_cast<std::size_t>(id)).id;
        const Stack* now = stored && !typedIds.find(id) ? document_.catalog().stacks.find(*stored) : nullptr;
        if (now) base.stacks.update(id, [&](Stack& stack) { stack.aliases = now->aliases; });
    }
    return base;
}

Catalog StackText::withOldNames(Catalog typed, const IdMap& origins) const {
    for (const StackId id : typed.stacks.ids())
        typed.stacks.update(id, [&](Stack& stack) {
            const std::optional<StackId> origin = origins.find(id);
            // One that was cut and is now pasted over another is not that other one.
            if (!origin || vanished_.contains(foldCase(stack.name))) return;
            const std::string& old = sound_.stacks[*origin].name;
            if (!matchOf(stack, old).isFound()) stack.aliases.push_back(old);
        });
    return typed;
}

// The cues of a stack that is typed away go on naming it: it may be back with the next key.
void StackText::store(Catalog& draft, const Catalog& shown, const Catalog& merged, Gesture gesture) const {
    const RecordTable<Stack> before = draft.stacks;
    NewNames renames;
    merged.stacks.forEachChange(before, [&](StackId id, const Stack* old, const Stack* now) {
        if (!now) draft.stacks.remove(id);
        if (old && now && old->name != now->name) renames[id] = now->name;
    });
    takeNames(draft, renames);

    std::vector<StackId> order;
    for (const StackId mergedId : merged.inOrder<Stack>()) {
        const Stack* stored = before.find(mergedId);
        Stack stack = merged.stacks[mergedId];
        const auto former = stored ? vanished_.end() : vanished_.find(foldCase(stack.name));
        const bool returns = former != vanished_.end() && !merged.stacks.find(former->second);
        const StackId id = order.emplace_back(returns ? former->second : mergedId);
        if (const Stack* old = shown.stacks.find(mergedId)) {
            stack.rank = old->rank;
            if (stack == *old) continue;
        }
        if (stored) stack.rank = stored->rank;
        draft.stacks.set(id, storedForm(std::move(stack), stored, draft.shape));
    }
    putInOrder<Stack>(draft, order);

    for (const auto& [subject, name] : renames) {
        const StackId id = std::get<StackId>(subject);
        const Stack* original = document_.catalogBefore(gesture).stacks.find(id);
        // An old name leads to the stack that last had it, unless that was only between two keystrokes.
        const bool wasInUse = original && original->name == before[id].name;
        for (const StackId other : order)
            if (wasInUse ? other != id : other == id) dropAlias(draft, other, before[id].name);
        dropAlias(draft, id, name);
    }
    if (merged.unknown != shown.unknown) draft.unknown = merged.unknown;
    if (merged.comments != shown.comments) setCommentsAroundStacks(draft, merged.comments);
}

Problems StackText::problems(const TargetProblems& targets) const {
    Problems problems = readProblems_;
    if (!hasErrors(problems)) {
        // As a stack file, so that only the stacks are checked.
        Catalog shown = document_.catalog();
        shown.shape = Shape::StackFile;
        shown.unknown = sound_.unknown;
        shown.stacks = sound_.stacks;
        std::ranges::move(validate(shown, document_.names(), {}), std::back_inserter(problems));

        for (const StackId id : sound_.stacks.ids())
            for (const Track& track : sound_.stacks[id].tracks)
                if (const auto found = targets.find(track.target); found != targets.end())
                    problems.push_back(
                        {.severity = Severity::Warning, .line = track.line.number, .message = found->second.message});

        std::map<std::string, std::pair<std::string, int>> orphans;
        if (!vanished_.empty())
            forEachUse(shown, kindOf<Stack>, [&](const Use& use) {
                if (!vanished_.contains(foldCase(use.name))) return;
                ++orphans.try_emplace(foldCase(use.name), placeOf(shown, use.user), -1).first->second.second;
            });
        for (const auto& [stack, users] : orphans) {
            if (shown.find<Stack>(stack)) continue;
            const std::string others = users.second > 0 ? " and " + std::to_string(users.second) + " more" : "";
            problems.push_back({.severity = Severity::Warning,
                                .line = closingLine_,
                                .message = "the stack " + inQuotes(stack) + " is gone, but is still named by the " +
                                           users.first + others});
        }
    }
    std::ranges::stable_sort(problems, {}, &Problem::line);
    return problems;
}

std::optional<std::pair<int, int>> StackText::linesOf(StackId stack) const {
    const auto listed = std::ranges::find(listed_, std::optional(stack), &Listed::id);
    if (listed == listed_.end()) return std::nullopt;
    const int first = listed->line;
    const int next = listed + 1 == listed_.end() ? closingLine_ : (listed + 1)->line;
    return std::pair(first, std::max(next, first + 1));
}

std::optional<StackId> StackText::stackAt(int line) const {
    const auto next = std::ranges::upper_bound(listed_, line, {}, &Listed::line);
    if (next == listed_.begin() || (line >= closingLine_ && line > (next - 1)->line)) return std::nullopt;
    return (next - 1)->id;
}

} // namespace cuestack
