#pragma once

#include "engine/base/text.h"
#include "models/import/import_job.h"
#include "models/import/synthesis/soundfont_notes.h"
#include "tests/app/cli/program.h"
#include "tests/fuzz/targets/sample_files.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <complex>
#include <numbers>

namespace cuestack::test {

/// A project, and a folder of sources outside it.
struct ImportDesk : SmallProject {
    explicit ImportDesk(const std::string& members = R"("banks": [{"name": "main"}])") : SmallProject(members) {}

    /// As the command line does it. Returns the tally, and leaves the notes in `notes`.
    QString bring(const std::vector<std::string>& names, const std::optional<std::string>& bank = {}) {
        std::vector<std::filesystem::path> paths;
        paths.reserve(names.size());
        for (const std::string& name : names) paths.push_back(disk.path(name));
        ImportScan scan = scanImport(paths, {catalog(), document.file(), defaultSoundFont}, {});
        int unchanged = 0;
        const ImportChoice choice = chooseAllNew(scan, catalog(), bank, unchanged, options);
        const std::vector<FoundSound> needed = tryImport(catalog(), choice, document.folder()).neededSounds;
        const StoredSounds stored = storeSounds(needed, document.folder(), true, {}).value();
        ImportOutcome outcome;
        if (!edit([&](Catalog& draft, const NameIndex&) {
                outcome = applyImport(draft, choice, document.folder(), stored);
            }))
            return refusal;
        notes.clear();
        for (const Problems* list : {&scan.notes, &outcome.notes})
            for (const Problem& note : *list) notes += toQt(describe(note)).remove(disk.qtPath()) + '\n';
        outcome.tally.unchanged += unchanged;
        return outcome.tally.text();
    }

    void change(const std::string& name, const std::function<void(Cue&)>& how) {
        edit([&](Catalog& draft, const NameIndex&) { draft.cues.update(id(name), how); });
    }

    /// So that what follows has only the files to go by.
    void reopen() {
        document.save();
        document.open(document.savedFile());
    }

    DecodedAudio audio(const std::string& name, std::size_t clip = 0) const {
        return decodeAudio(document.resolve(cue(name).clips.at(clip).file));
    }

    /// Less their folders.
    QString clips(const std::string& name) const {
        QStringList files;
        for (const Clip& clip : cue(name).clips) files += toQt(clip.file).section('/', -1);
        return files.join(' ');
    }

    Scratch disk;
    ImportOptions options;
    QString notes;
};

/// The amplitude of one frequency.
inline double levelAt(std::span<const float> samples, double hz, int rateHz = 48'000) {
    std::complex<double> sum;
    for (std::size_t frame = 0; frame < samples.size(); ++frame)
        sum += std::polar<double>(1, 2 * std::numbers::pi * hz * static_cast<double>(frame) / rateHz) *
               double{samples[frame]};
    return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

} // namespace cuestack::test
