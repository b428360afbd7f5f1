#pragma once

#include "models/settings/applicability.h"

#include <QString>

#include <unordered_set>

namespace cuestack {

/// Where the value of one key comes from.
struct Provenance {
    enum class State {
        Own,
        Inherited,
        Overrides, ///< It is set here, and would otherwise be inherited.
    };
    struct Line {
        QString text;
        std::optional<SettingsRef> source; ///< The one that the line names.

        bool operator==(const Line&) const = default;
    };

    State state = State::Own;
    std::vector<Line> lines; ///< None when nothing above has a say.

    bool operator==(const Provenance&) const = default;
};

/// What the inspector shows of some cues, of some parts or of a folder. Valid as long as the ancestry's revision is.
class SelectedSettings {
public:
    /// They must exist.
    SelectedSettings(Ancestry ancestry, std::vector<SettingsRef> refs);
    SelectedSettings(const SelectedSettings&) = delete;
    SelectedSettings& operator=(const SelectedSettings&) = delete;

    /// To any of them.
    bool applies(std::string_view key) const;
    /// To any of them that has it under this heading.
    bool appliesUnder(const FieldInfo& field, std::string_view group) const;
    /// For each of a cue's fields, the value that they share. Gain, pan and pitch are their own, without what is
    /// added. Nothing where they differ, or where it does not apply.
    std::vector<std::optional<Value>> commonValues() const;
    /// The same for the falloff alone.
    std::optional<Value> commonFalloff() const;
    /// What a reset would leave in the first of them.
    Value resetValueOf(const Field<Cue>& field) const;
    Provenance provenanceOf(std::string_view key) const;

private:
    struct Member {
        const Cue* own;
        const Cue* inherited;
    };

    static Value valueIn(const Member& member, const Field<Cue>& field);
    QString severalSources() const;
    Provenance addendsOf(const Field<Cue>& field) const;

    Ancestry ancestry_;
    std::vector<SettingsRef> refs_;
    std::vector<Member> members_;
    std::unordered_set<const Cue*> inherited_; ///< Each once, with null for those that inherit nothing.
    std::vector<SoundTraits> traits_;          ///< Each once.
};

/// Such as `folder weapons`, `cue gun` or `part 2 of gun`.
QString sourceName(const Catalog& catalog, const SettingsRef& source);

} // namespace cuestack
