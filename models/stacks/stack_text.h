#pragma once

#include "models/document/document.h"
#include "models/stacks/track_plan.h"

namespace cuestack {

/// The stacks as text that a designer edits. Typed text is compared with the last text that could be read, and only
/// the difference is applied, so ids, untouched stacks and edits made elsewhere in the meantime all stay.
class StackText {
public:
    explicit StackText(Document& document) : document_(document) {}

    /// The document's stacks, as the text that later typing is compared with.
    std::string write();
    /// Applies typed text as one edit. Text with errors changes nothing, and the result is false.
    bool apply(std::string_view text, Gesture gesture);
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
        Stack stack; ///< As the text has it.
    };

    void compareWith(std::string text, const Catalog& read, std::vector<Listed> stacks);
    std::vector<const Listed*> originsOf(const std::vector<Listed>& typed) const;
    void merge(Catalog& draft, std::vector<Listed>& typed, const Catalog& read) const;
    StackId idForNewStack(const Catalog& draft, const std::string& name) const;
    void noteVanished(const std::vector<Listed>& typed);

    Document& document_;
    std::string soundText_;
    std::vector<Listed> listed_;
    UnknownKeys notes_;
    Comments commentsAround_; ///< Those that stand in no stack.
    int closingLine_ = 0;
    std::map<std::string, StackId> vanished_; ///< By folded name: stacks deleted by typing, which may come back.
    Problems readProblems_;
};

} // namespace cuestack
