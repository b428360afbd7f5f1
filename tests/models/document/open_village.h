#pragma once

#include "models/document/document.h"
#include "tests/support/village.h"

namespace cuestack::test {

/// One editor's view of a village.
struct OpenVillage : Document {
    explicit OpenVillage(const std::filesystem::path& project) {
        if (const Problems errors = open(project); !errors.empty()) throw std::runtime_error(describe(errors.front()));
    }

    CueId idOf(const char* name) const { return names().named(name).at(0); }
    const Cue& cue(const char* name) const { return catalog().cues[idOf(name)]; }
    QString cueNames() const {
        QStringList all;
        catalog().cues.forEach([&](CueId, const Cue& record) { all += toQt(record.name); });
        return all.join(' ');
    }

    void setGain(const char* name, double gainDb) {
        edit("Gain", [&](Catalog& draft) { draft.cues.update(idOf(name), [&](Cue& cue) { cue.gainDb = gainDb; }); });
    }
    void setScenario(const QString& name, const QByteArray& text) {
        editContent("Scenario", [&](Content& draft) { draft.scenarios[name] = text; });
    }
};

} // namespace cuestack::test
