#pragma once

#include "engine/catalog/files/record_match.h"
#include "models/document/document.h"
#include "models/stacks/track_plan.h"

namespace cuestack {

/// The stacks as text that a designer edits. Typed text is merged into the document, with the last text that was
/// applied as the base, so ids, untouched stacks and edits made elsewhere in the meantime all stay.
class StackText {
public:
    explicit StackText(Document& document) : document_(document) {}

    /// The document's stacks, as the text that later typing is compared with.
    std::string write();
    /// Applies typed text as one edit. Text with errors or conflicts changes nothing, and the result is false.
    bool apply(std::string_view text, Gesture gesture, const Choices& choices = {});
    /// What kept the latest text from being applied. The document is mine, and the text is theirs.
    const Conflicts& conflicts() const { return conflicts_; }
    /// Whether a typed rename has left an alias that only `write` shows.
    bool lacksAliases() const { return lacksAliases_; }
    /// The last text that was written or applied.
    const std::string& soundText() const { return soundText_; }
    /// Takes up the `soundText` of an earlier run of the editor, whose stacks are found by name.
    void resumeFrom(std::string text);

    /// Another project is open, so the ids of stacks that were typed away are void.
    void forgetVanished() { vanished_.clear(); }

    /// Of the latest text, in the order of lines.
    Problems problems(const TargetProblems& targets) const;
    /// The lines, from 1, where a stack starts and where whatever follows it starts.
    std::optional<std::pair<int, int>> linesOf(StackId stack) const;
    std::optional<StackId> stackAt(int line) const;

private:
    struct Listed {
        std::optional<StackId> id;
        int line = 0;
    };

    void compareWith(std::string text, Catalog read);
    /// The last sound text. The alias from a typed rename is no edit elsewhere, so it must not hold up a deletion.
    Catalog baseFor(const IdMap& typedIds) const;
    /// A name that was typed over another is a rename, and leaves an alias as any does.
    Catalog withOldNames(Catalog typed, const IdMap& origins) const;
    /// Makes in the draft the changes that lead from `shown` to `merged`.
    void store(Catalog& draft, const Catalog& shown, const Catalog& merged, Gesture gesture) const;

    Document& document_;
    std::string soundText_;
    Catalog sound_; ///< As read from that text.
    std::vector<Listed> listed_;
    int closingLine_ = 0;
    std::map<std::string, StackId> vanished_; ///< By folded name: stacks deleted by typing, which may come back.
    Problems readProblems_;
    Conflicts conflicts_;
    bool lacksAliases_ = false;
};

} // namespace cuestack
