#pragma once

#include "engine/catalog/field.h"

#include <QString>

#include <map>
#include <stdexcept>
#include <utility>

/// A merge takes two revisions and the base that both came from. What only one side changed is kept, and the rest are
/// conflicts. Merging is a pure function, so to settle them, choose sides and merge again.
namespace cuestack {

enum class Side { Mine, Theirs };

/// A setting that the sides changed in different ways. A value is absent where it is not set, or was deleted.
struct Conflict {
    std::string setting; ///< Such as `cues.axe.gain_db` or `cues.axe.clips.0.weight`, with the base's names and places.
    QString label;       ///< Such as `Gain of the cue "axe"`.
    std::optional<Json> base;
    std::optional<Json> mine;
    std::optional<Json> theirs;
    const FieldInfo* field = nullptr; ///< When it is a plain setting.

    /// One of the three values, for the designer. Of a record, it gives only what differs from the base.
    QString textOf(const std::optional<Json>& value) const;
};

using Conflicts = std::vector<Conflict>;

/// The designer's answers. Each holds only for the values that were shown, so one that changes again is asked again.
class Choices {
public:
    Choices() = default;
    /// This side in every conflict.
    Choices(Side everywhere) : everywhere_(everywhere) {}

    void choose(const Conflict& conflict, Side side);
    std::optional<Side> find(const Conflict& conflict) const;

private:
    std::optional<Side> everywhere_;
    std::map<std::string, Side> chosen_;
};

/// A merge has conflicts that nobody has settled, and nothing was changed.
class EditConflict : public std::runtime_error {
public:
    explicit EditConflict(Conflicts unsettled);

    Conflicts conflicts;
};

/// Which changes count as conflicts.
enum class Ask {
    WhereBothChanged,
    WhereTheirsChanged, ///< For when mine has had their changes, and has lost some on purpose or by accident.
};

/// Decides each value of one merge, and collects the conflicts that have no choice yet.
class ConflictResolver {
public:
    explicit ConflictResolver(Choices choices = {}, Ask ask = Ask::WhereBothChanged)
        : choices_(std::move(choices)), ask_(ask) {}

    /// The side to keep where the two differ. Nothing for a conflict.
    std::optional<Side> plainSide(bool mineChanged, bool theirsChanged) const {
        if (!theirsChanged) return Side::Mine;
        return mineChanged || ask_ == Ask::WhereTheirsChanged ? std::nullopt : std::optional(Side::Theirs);
    }
    /// The same for three values, each null where it is absent.
    template <class T>
    std::optional<Side> plainSide(const T* base, const T* mine, const T* theirs) const {
        const auto differ = [](const T* a, const T* b) { return a != b && (!a || !b || !(*a == *b)); };
        return differ(mine, theirs) ? plainSide(differ(mine, base), differ(theirs, base)) : Side::Mine;
    }
    /// The side that was chosen. Without a choice it keeps the conflict, and lets the merge go on with mine.
    Side resolve(Conflict conflict);

    Ask ask() const { return ask_; }
    const Conflicts& unsettled() const { return unsettled_; }
    Conflicts takeUnsettled() { return std::exchange(unsettled_, {}); }

private:
    Choices choices_;
    Ask ask_;
    Conflicts unsettled_;
};

} // namespace cuestack
