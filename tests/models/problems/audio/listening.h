#pragma once

#include "models/base/qt_text.h"
#include "models/problems/audio/audio_checker.h"
#include "models/problems/audio/audio_fixes.h"
#include "tests/support/scratch.h"

#include <numbers>

namespace cuestack::test {

/// Whole cycles from zero, which start, end and loop cleanly: at 48 kHz a cycle of 100 Hz takes 480 frames.
inline Samples hum(double amplitude, int frames = 48'000, double hz = 100, int rateHz = 48'000) {
    Samples samples(frames);
    for (int frame = 0; frame < frames; ++frame)
        samples[frame] = static_cast<float>(amplitude * std::sin(2 * std::numbers::pi * hz * frame / rateHz));
    return samples;
}

inline Samples changed(Samples samples, const std::function<float(float)>& change) {
    std::ranges::transform(samples, samples.begin(), change);
    return samples;
}

inline Samples followedBy(Samples first, const Samples& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// A project in a scratch folder, and a checker that follows it. JSON is written with single quotes.
struct Listening : Scratch {
    void open(std::string cues, const std::string& otherMembers = {}) {
        cues = "{'cuestack': 2, 'banks': [{'name': 'main', 'cues': {" + cues + "}}]" +
               (otherMembers.empty() ? "" : ", " + otherMembers) + '}';
        std::ranges::replace(cues, '\'', '"');
        if (const Problems errors = document.open(write("game.cuestack.json", cues)); !errors.empty())
            throw std::runtime_error(describe(errors.front()));
        listen();
    }

    void listen() {
        checker.rescan();
        checker.plan(document.catalog(), document.file(), {}, {});
        checker.measure({});
        report = checker.report({});
    }

    std::vector<const AudioFinding*> found(ProblemKind kind) const {
        std::vector<const AudioFinding*> findings;
        for (const AudioFinding& finding : *report.findings)
            if (finding.problem.kind == kind) findings.push_back(&finding);
        return findings;
    }

    /// The findings of a kind, each as its cue and clip, such as "step:2", or else as its file.
    QString where(ProblemKind kind) const {
        QStringList places;
        for (const AudioFinding* finding : found(kind))
            places += toQt(finding->cue ? finding->cue->name + ':' + std::to_string(finding->clip + 1)
                                        : finding->problem.value);
        return places.join(' ');
    }

    QString messageOf(ProblemKind kind) const { return toQt(found(kind).at(0)->problem.message); }

    /// Fixes every finding of a kind, and listens again. False unless that made just one undo step.
    bool fix(ProblemKind kind, AudioFixKind remedy) {
        const int stepsBefore = document.undoStack().index();
        applyRemedies(document, found(kind), remedy);
        listen();
        return document.undoStack().index() == stepsBefore + 1;
    }

    void undo() {
        document.undoStack().undo();
        listen();
    }

    void change(const std::string& name, const std::function<void(Cue&)>& edit) {
        document.edit("Edit", [&](Catalog& draft) { draft.cues.update(id(name), edit); });
    }

    CueId id(const std::string& name) const { return document.names().named(name).at(0); }
    const Cue& cue(const std::string& name) const { return document.catalog().cues[id(name)]; }
    Level level(const std::string& name) const { return report.levelOf(id(name), cue(name)).value(); }

    Document document;
    AudioChecker checker;
    AudioReport report;
};

} // namespace cuestack::test

#define VERIFY_WITHIN(actual, expected, tolerance)                                                                     \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1 is not %2").arg(actual).arg(expected)))
