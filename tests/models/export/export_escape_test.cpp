#include "engine/base/text.h"
#include "engine/catalog/files/project_writer.h"
#include "models/audition/selection_render.h"
#include "models/base/qt_text.h"
#include "models/files/import_memory.h"
#include "models/files/project_files.h"
#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/file_tree.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <random>

namespace cuestack::test {

/// Every path that is drawn, however it climbs, stays inside the scratch folder.
class ExportEscapeTest : public QObject {
    Q_OBJECT

    static inline const std::string above = "1/2/3/4/5/";
    static inline const std::string game = above + "game/";
    static inline const std::string out = above + "out/";

    /// A project of awkward names, and an output folder with files of the user's in and around it.
    class Trial {
    public:
        explicit Trial(unsigned seed) : random_(seed) {
            // The same bytes as the sounds, so that a manifest can give a canary's true digest.
            scratch.writeWav(game + "plain.wav", {flat(0.25F, 50)});
            sound_ = scratch.read(game + "plain.wav");
            for (const std::string& folder :
                 {above, above + "away/", out, out + "media/", out + "audio/", out + "sounds/"})
                for (const char* name : {"canary", "canary.wav", "canary.ogg", "canary.xml"})
                    scratch.write(folder + name, sound_);
            scratch.write(game + "p.json", projectWith(""));
        }

        std::string anyPath() {
            std::string path = pick({"", "", "", "../", "../../", "./", "..\\", "C:\\", "../away/", "../out/media/",
                                     pathToUtf8(scratch.path(above + "away/"))});
            path += pick({"", "", "sub/", "Sub/", "sub/../", "../", "sub//", ".../", "nul/", "sub /", "a\\..\\..\\"});
            return path +
                   pick({"canary", "Canary", "x", "X", "con", "AUX.x", "x:y", "x\ny", "é", "e\u0301",
                         ".cuestack-journal", ".cuestack-export"}) +
                   pick({"", ".wav", ".wav", ".WAV", ".ogg", ".", ".wav.cuestack-new"});
        }

        std::string anyName() { return random_() % 6 == 0 ? pick({"..", ".", "../..", "/", "sub/.."}) : anyPath(); }

        Catalog anyCatalog() {
            Catalog catalog;
            const BankId bank = catalog.banks.add(
                {.name = anyName(), .encoding = random_() % 4 == 0 ? BankEncoding::Flac : BankEncoding::Copy});
            std::set<std::string> names;
            while (names.size() < 4) {
                Cue cue{.name = anyName(), .bank = bank, .clips = {{.file = anySound()}}};
                if (!names.insert(foldCase(cue.name)).second) continue;
                ImportMemory memory{.format = pick({"", soundGroupFormat, netHackFormat}),
                                    .clips = {{anyName(), "0", cue.clips[0].file}}};
                for (const auto& [key, text] : {std::pair{"file", anyName()}, {"Path", "audio/" + anyName()}})
                    memory.kept.emplace_back(Json::ofString(text)).key = key;
                if (!memory.format.empty()) rememberImport(cue.unknown, memory);
                catalog.triggers.add({.message = "said " + std::to_string(names.size()), .cue = cue.name});
                catalog.cues.add(std::move(cue));
            }
            return catalog;
        }

        /// At one of these paths in the output folder, to a place outside that exists or does not.
        void plantLink(const std::vector<std::string>& paths) {
            const std::filesystem::path link = scratch.path(out + pick(paths));
            std::error_code taken;
            std::filesystem::create_symlink(scratch.path(above + pick({"away", "canary.wav", "absent"})), link, taken);
        }

        /// Claims files outside with their true digests, and the user's files inside with false ones.
        void editManifest() {
            const std::string manifest = out + exportManifestName;
            if (std::filesystem::is_symlink(scratch.path(manifest))) return;
            QJsonObject lists = QJsonDocument::fromJson(QByteArray::fromStdString(scratch.read(manifest))).object();
            QJsonObject digests = lists["md5"].toObject();
            std::error_code taken;
            std::filesystem::create_directory_symlink("../away", scratch.path(out + "way out"), taken);
            for (const std::string& path :
                 {std::string("../canary.wav"), std::string("media/../../canary"), std::string("way out/canary"),
                  std::string("..\\canary"), pathToUtf8(scratch.path(above + "canary.ogg"))})
                digests[toQt(path)] = QString(digestOf(sound_).toHex());
            digests["canary.xml"] = "00";
            lists["md5"] = digests;
            scratch.write(manifest, QJsonDocument(lists).toJson().toStdString());
        }

        bool chance(unsigned outOf) { return random_() % outOf == 0; }

        Scratch scratch;

    private:
        std::string pick(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

        std::string anySound() {
            const std::string path = anyPath();
            const std::filesystem::path file = scratch.path(game) / pathFromUtf8(path);
            std::error_code error;
            std::filesystem::create_directories(file.parent_path(), error);
            std::filesystem::copy_file(scratch.path(game + "plain.wav"), file, error);
            return std::filesystem::is_regular_file(file) ? path : "plain.wav";
        }

        std::mt19937 random_;
        std::string sound_;
    };

    static bool isPortable(const QString& path) {
        static const QRegularExpression unportable(R"([\\:\n]|[. ](/|$)|(^|/)(con|aux|nul)([./]|$)|\.cuestack-new$)",
                                                   QRegularExpression::CaseInsensitiveOption);
        return !path.contains(unportable);
    }

    /// What an export did that it must not. `written` is what earlier ones made, and gains what this one did.
    static QStringList harmDone(const FileTree& before, const FileTree& after, std::set<std::string>& written) {
        QStringList harm;
        for (const QString& changed : differingPaths(before, after)) {
            const std::string path = changed.toStdString();
            if (!path.starts_with(out))
                harm += "outside the folder: " + changed;
            else if (!before.contains(path) && !isPortable(changed))
                harm += "not portable: " + changed;
            else if (!before.contains(path))
                written.insert(path);
            // The names of a transaction's own files are reserved. An empty folder holds nothing to lose.
            else if (!written.contains(path) && !changed.contains(".cuestack-") && before.at(path) != "folder")
                harm += "not its own: " + changed;
        }
        return harm;
    }

    static int trials() { return std::max(qEnvironmentVariableIntValue("CUESTACK_PROPERTY_RUNS"), 60); }

private slots:
    void anExportChangesOnlyItsOwnFilesInItsOwnFolder() {
        constexpr std::array formats{ExportFormat::Catalog, ExportFormat::SoundGroups, ExportFormat::NetHack};
        const std::vector<std::string> likelyPaths{"media/sub",
                                                   "audio/sub",
                                                   "sounds/sub",
                                                   "media/external",
                                                   "media/x.wav",
                                                   "x.wav",
                                                   "catalog.json",
                                                   "sounds.nethackrc",
                                                   "cues.h.cuestack-new",
                                                   ".cuestack-export.cuestack-new",
                                                   ".cuestack-export",
                                                   ".cuestack-journal",
                                                   ".cuestack-journal.cuestack-new",
                                                   ".cuestack-staged"};
        std::map<ExportFormat, int> done;
        int refused = 0;
        for (int seed = 0; seed < trials(); ++seed) {
            Trial trial(seed);
            const Scratch& scratch = trial.scratch;
            std::set<std::string> written;
            // Each export removes what the one before it wrote.
            for (int round = 0; round < 3; ++round) {
                const Catalog catalog = trial.anyCatalog();
                if (trial.chance(2)) trial.plantLink(likelyPaths);
                if (trial.chance(2)) trial.editManifest();
                const ExportFormat format = formats.at((seed + round * (seed / 3)) % formats.size());
                const FileTree before = fileTreeOf(scratch.path());
                const bool isDone =
                    exportProject(catalog, scratch.path(game + "p.json"), scratch.path(out), {}, format).done;
                ++(isDone ? done[format] : refused);
                const QStringList harm = harmDone(before, fileTreeOf(scratch.path()), written);
                QVERIFY2(harm.isEmpty(), qPrintable(QString("seed %1: ").arg(seed) + harm.join('\n')));
            }
        }
        qInfo("done: %d catalogs, %d of sound groups, %d for NetHack; %d refused", done[formats[0]], done[formats[1]],
              done[formats[2]], refused);
        for (const ExportFormat format : formats) QVERIFY(done[format] > trials() / 4);
        QVERIFY(refused > 0);
    }

    void renderingEachCueMakesOneFileForEachInTheFolder() {
        for (int seed = 0; seed < trials(); ++seed) {
            Trial trial(seed);
            const Scratch& scratch = trial.scratch;
            const Catalog catalog = trial.anyCatalog();
            trial.plantLink({"x.wav", "X.wav", "x.wav.cuestack-new", "canary.wav.cuestack-new", ".cuestack-staged"});
            const std::vector<WavRender> renders = wavForEachCue(catalog, catalog.cues.ids(), scratch.path(out));
            // The designer is asked before any of these is replaced.
            std::set<std::string> agreed;
            for (const WavRender& render : renders) agreed.insert(out + pathToUtf8(render.file.filename()));
            QCOMPARE(agreed.size(), catalog.cues.size());
            const FileTree before = fileTreeOf(scratch.path());
            // A link to a folder counts as a folder, which is refused.
            if (std::ranges::any_of(renders, [](const WavRender& render) { return is_directory(render.file); }))
                continue;
            QVERIFY(renderWavs(catalog, scratch.path(game), renders));
            const FileTree after = fileTreeOf(scratch.path());
            for (const std::string& file : agreed) QVERIFY2(after.at(file).starts_with("RIFF"), file.c_str());
            const QStringList harm = harmDone(before, after, agreed);
            QVERIFY2(harm.isEmpty(), qPrintable(QString("seed %1: ").arg(seed) + harm.join('\n')));
        }
    }

    void aSheetAndItsDigestAreAllThatItsExportWrites() {
        for (int seed = 0; seed < trials() / 10; ++seed) {
            Trial trial(seed);
            const Scratch& scratch = trial.scratch;
            scratch.write(game + "p.json", writeProjectFile(trial.anyCatalog()));
            const FileTree before = fileTreeOf(scratch.path());
            QCOMPARE(runCli(scratch, {"sheet", toQt(game + "p.json"), "--out", toQt(out + "cues.csv")}).status, 0);
            QCOMPARE(differingPaths(before, fileTreeOf(scratch.path())),
                     (QStringList{toQt(out + ".cues.csv.cuestack-export"), toQt(out + "cues.csv")}));
        }
    }
};

} // namespace cuestack::test

using cuestack::test::ExportEscapeTest;
CUESTACK_SUITE(ExportEscapeTest)
#include "export_escape_test.moc"
