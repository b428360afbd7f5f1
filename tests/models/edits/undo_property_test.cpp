#include "engine/catalog/checks/validation.h"
#include "tests/models/support/random_edits.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QDirIterator>

namespace cuestack::test {
namespace {

/// Saves, and returns every JSON file that is then in the folder.
QString savedBytes(Document& document, const Scratch& folder) {
    document.save();
    QStringList files;
    for (QDirIterator entry(folder.qtPath(), {"*.json"}, QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
        const QString name = QDir(folder.qtPath()).relativeFilePath(entry.next());
        files += name + '\n' + QString::fromStdString(folder.read(name.toStdString()));
    }
    files.sort();
    return files.join('\n');
}

/// What saving every file would write.
FileTexts textsOf(const Document& document) {
    const std::vector<std::string> files = filesOf(document.catalog(), document.fileName());
    return changedFiles(Catalog(), document.catalog(), document.fileName(), {files.begin(), files.end()});
}

void makeBusyProject(Document& document, const Scratch& folder) {
    folder.write("banks/base.json", R"({"by": "me", "cues": {"axe": {"clips": ["a.wav"], "stack": "work", "mood": 3},
        "step": {"clips": ["s.wav", {"file": "t.wav", "end_frame": 9}], "bus": "feet", "aliases": ["walk"]}}})");
    const Problems errors = document.open(folder.write("game.cuestack.json", R"({"cuestack": 1,
        "banks": [{"name": "mod", "cues": {"axe": {"clips": ["m.wav"]}}}, {"name": "base", "file": "banks/base.json"}],
        "stacks": {"work": {"limit": 2, "tracks": [{"target": "axe"}, {"target": "walk", "async": false}]}, "music": {}},
        "buses": {"sfx": {"gain_db": -3}, "feet": {"parent": "sfx"}}})"));
    if (!errors.empty()) throw std::runtime_error(describe(errors.front()));
    // From here on the files are spelt as the editor spells them.
    for (const auto& [path, text] : textsOf(document)) folder.write(path, text);
    document.open(document.savedFile());
}

} // namespace

class UndoPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void anyEditsUndoneRestoreTheSavedBytesAndRedoneGiveTheEditedOnes() {
        constexpr unsigned seeds = 40;
        constexpr int steps = 50;
        const Scratch sounds;
        for (const char* name : {"step_1.wav", "step_2.wav", "sub/axe.wav"}) sounds.writeWav(name, {flat(0.5F, 32)});
        std::set<std::string> kindsThatChanged;
        std::size_t kindCount = 0;

        for (unsigned seed = 1; seed <= seeds; ++seed) {
            const auto sayWhich = qScopeGuard([seed] {
                if (QTest::currentTestFailed()) qInfo("with the seed %u", seed);
            });
            const Scratch folder;
            Document document;
            makeBusyProject(document, folder);
            QUndoStack& history = document.undoStack();
            const QString original = savedBytes(document, folder);
            std::vector<FileTexts> textsByStep{textsOf(document)};

            RandomEdits edits(document, sounds.path(), seed);
            kindCount = edits.kindCount();
            for (int step = 0; step < steps; ++step) {
                const std::string kind = edits.step();
                if (history.count() == std::ssize(textsByStep)) {
                    textsByStep.push_back(textsOf(document));
                    kindsThatChanged.insert(kind);
                }
                QVERIFY2(history.count() + 1 == std::ssize(textsByStep), (kind + " took several undo steps").c_str());
                QVERIFY2(textsOf(document) == textsByStep.back(), (kind + " left no undo step").c_str());
                const Problems errors =
                    errorsAmong(validate(document.catalog(), document.names(), document.fileName()));
                QVERIFY2(errors.empty(), errors.empty() ? "" : (kind + ": " + describe(errors.front())).c_str());
                if (step == steps / 2) document.save();
            }
            const QString edited = savedBytes(document, folder);
            Document reopened;
            QVERIFY(reopened.open(document.file()).empty());
            QVERIFY(textsOf(reopened) == textsByStep.back());

            while (history.canUndo()) {
                history.undo();
                QVERIFY(textsOf(document) == textsByStep[history.index()]);
            }
            QCOMPARE(savedBytes(document, folder), original);
            history.setIndex(history.count());
            document.save();
            // A deleted bank's file stays on disk with whatever was last saved to it, so only those in use count.
            for (const auto& [path, text] : textsByStep.back()) {
                QCOMPARE(folder.read(path), text);
                QVERIFY(edited.contains(QString::fromStdString(path) + '\n' + QString::fromStdString(text)));
            }
        }
        QCOMPARE(kindsThatChanged.size(), kindCount);
    }
};

CUESTACK_SUITE(UndoPropertyTest)

} // namespace cuestack::test

#include "undo_property_test.moc"
