#pragma once

#include "engine/base/part_path.h"
#include "models/document/document.h"
#include "models/edits/field_edits.h"

namespace cuestack {

/// What the designer is working on. It only ever names records that exist.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(const Document& document);

    /// What the inspector shows: the current cue, or whichever other record was chosen since.
    const Subject& subject() const { return subject_; }
    /// The selected cues, in the table's order. They stay selected while something else is the subject.
    const std::vector<CueId>& cues() const { return cues_; }
    /// One of `cues`, unless there are none.
    std::optional<CueId> currentCue() const { return currentCue_; }
    bool isSeveralCues() const { return std::holds_alternative<CueId>(subject_) && cues_.size() > 1; }
    bool isSeveralParts() const { return single<Cue>() && partSteps_.size() > 1; }
    bool isSeveral() const { return isSeveralCues() || isSeveralParts(); }
    /// The subject, if it is of this kind and not one of several cues.
    template <class Record>
    std::optional<IdOf<Record>> single() const {
        const auto* id = std::get_if<IdOf<Record>>(&subject_);
        return id && !isSeveralCues() ? std::optional(*id) : std::nullopt;
    }
    /// Every selected record of this kind.
    template <class Record>
    std::vector<IdOf<Record>> all() const {
        if constexpr (std::is_same_v<Record, Cue>) return cues_;
        const auto id = single<Record>();
        return id ? std::vector{*id} : std::vector<IdOf<Record>>();
    }
    /// The part of the current cue that is worked on. It is written in that cue, and empty for the cue itself.
    const PartPath& partPath() const { return partPath_; }
    /// The last steps of it and of the neighbours that are selected with it.
    const PartSteps& partSteps() const { return partSteps_; }
    /// The part whose own parts or waveform are shown: the one that is worked on, or the one that holds it.
    const PartPath& openedPart() const { return openedPart_; }
    /// The part that is worked on, or the cue. Null with no current cue.
    const Cue* part() const;
    /// Its clip that the waveform shows, and the clip itself when there is one.
    std::size_t clipIndex() const { return clipIndex_; }
    const Clip* clip() const;
    /// Whose settings the inspector edits: the cues, the parts or the folder. None for any other subject.
    std::vector<SettingsRef> settings() const;
    /// The subject, with the path of the selected part if it is a cue.
    SettingsRef currentSettings() const { return {subject_, single<Cue>() ? partPath_ : PartPath()}; }
    /// The bank or else the folder that the table is narrowed to.
    std::optional<BankId> bank() const { return bank_; }
    std::optional<FolderId> folder() const { return folder_; }
    /// Whether the table lists it, as it is narrowed.
    bool isBrowsed(const Cue& cue) const;

    void select(const Subject& subject);
    void selectCues(std::vector<CueId> cues, std::optional<CueId> current = {});
    /// Takes the same cues in another order. No view shows the order, so none is told.
    void reorderCues(std::vector<CueId> cues) { cues_ = std::move(cues); }
    /// Of the current cue, which becomes the only one selected. `steps` selects neighbours too, and holds its own.
    void selectPart(const PartPath& path, PartSteps steps = {});
    /// Selects it, and goes into it.
    void openPart(const PartPath& path);
    void selectClip(std::size_t index);
    /// With no bank, all cues are listed.
    void browse(std::optional<BankId> bank) { narrow(bank, std::nullopt); }
    void browseFolder(FolderId folder) { narrow(std::nullopt, folder); }
    /// Selects it, and has the window bring it into view.
    void reveal(const Subject& subject);

signals:
    void changed();
    void browsed();
    void revealed(const cuestack::Subject& subject);

private:
    void narrow(std::optional<BankId> bank, std::optional<FolderId> folder);
    void clear();
    void dropRemoved();
    void choosePart(const PartPath& path, const PartPath& opened, PartSteps steps);
    void fitPartSteps(PartSteps& steps, const PartPath& path) const;

    const Document& document_;
    Subject subject_;
    std::vector<CueId> cues_;
    std::optional<CueId> currentCue_;
    PartPath partPath_;
    PartSteps partSteps_;
    PartPath openedPart_;
    std::size_t clipIndex_ = 0;
    std::optional<BankId> bank_;
    std::optional<FolderId> folder_;
};

} // namespace cuestack
