#pragma once

#include "models/audio/layout/sound_layout.h"
#include "models/parts/part_listening.h"
#include "models/workspace/workspace.h"

namespace cuestack {

/// The open cue or part as the parts view works on it: its rows, those that are selected, and their edits.
class ShownParts : public QObject {
    Q_OBJECT

public:
    /// The step of the row for a holder's own clips, which stands above its tail.
    static constexpr std::size_t ownClips = PartPath::tail + 1;

    struct Row {
        std::size_t step = 0;
        const Cue* written = nullptr;
        const SoundNode* sound = nullptr;
        QString title;
        bool isSilenced = false; ///< By a mute or another's solo.

        bool isPart() const { return step < PartPath::tail; }
    };

    explicit ShownParts(Workspace& workspace);

    Workspace& workspace() const { return workspace_; }
    /// Nothing with no current cue.
    const std::optional<CuePart>& holder() const { return holder_; }
    /// As against its waveform. A holder of clips has rows only for the sake of its tail.
    bool showsRows() const { return showsRows_; }

    /// With its layers as parts, if it has nothing else.
    const Cue& written() const { return written_; }
    const SoundNode& sound() const { return sound_; }
    ClipMode mode() const;
    /// That a switch or a blend follows.
    std::optional<ParameterId> parameter() const;
    /// Those that move anything within it.
    std::vector<ParameterId> parametersUsed() const;

    /// Lists only the parts whose title, labels or files hold every word. It is cleared when one that it hides is
    /// selected.
    void setFilter(const QString& filter);
    const QString& filter() const { return filter_; }
    /// The parts, in order, and then the tail.
    const std::vector<Row>& rows() const { return rows_; }
    CuePart placeOf(const Row& row) const;
    /// They ask for the files' lengths, and are valid until the next signal or event.
    const SoundLayout& layout() const;
    const SoundLayout& layoutOf(const Row& row) const;

    const PartSteps& chosen() const { return chosen_; }
    bool isChosen(const Row& row) const { return std::ranges::binary_search(chosen_, row.step); }
    /// The row that the keys act on.
    std::optional<std::size_t> currentRow() const;
    /// `current` is one of the steps, or else the first is.
    void choose(PartSteps steps, std::optional<std::size_t> current = {});
    /// Selects no row. A holder of clips goes back to its waveform.
    void chooseWhole();
    /// What a gesture on this row acts on: all that are selected if it is one of them, and else itself.
    std::vector<const Row*> rowsWith(const Row& row) const;

    // Each of these is one undo step, or part of the gesture's.
    /// Selects the steps that `change` returns.
    bool editList(const QString& undoText, const std::function<PartSteps(Catalog&, const CuePart& holder)>& change);
    bool editHolder(const QString& undoText, const std::function<void(Cue&)>& change, Gesture gesture = Gesture::None);
    /// A value for each of these steps.
    bool setParts(const char* key, const std::vector<std::pair<std::size_t, Value>>& values, Gesture gesture);
    bool setHolder(const char* key, const Entry& entry, Gesture gesture);

    bool has(const Row& row, PartListening::Mark mark) const { return listening_.has(placeOf(row), mark); }
    /// For `rowsWith` it. Marks are heard while their cue is the current one.
    void toggle(const Row& row, PartListening::Mark mark);
    bool hasMarks() const { return holder_ && listening_.countIn(holder_->cue) > 0; }
    void clearMarks();

signals:
    /// Another holder, or none, is shown now. `changed` follows.
    void replaced();
    void changed();

private:
    void load();
    void followSelection();
    bool isListed(std::size_t step) const { return std::ranges::find(rows_, step, &Row::step) != rows_.end(); }
    void listChosen();
    void applyMarks();

    Workspace& workspace_;
    std::optional<CuePart> holder_;
    Cue written_;
    SoundNode sound_;
    mutable std::optional<SoundLayout> layout_;
    std::vector<Row> rows_;
    QString filter_;
    PartSteps chosen_;
    std::size_t current_ = 0; ///< A step.
    PartListening listening_;
    bool showsRows_ = false;
};

} // namespace cuestack
