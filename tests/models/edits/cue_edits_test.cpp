#include "models/document/rename.h"
#include "models/edits/bank_edits.h"
#include "models/edits/batch_rename.h"
#include "models/edits/record_edits.h"
#include "models/edits/uses.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

namespace cuestack::test {
namespace {

constexpr const char* twoBanks = R"(
    "banks": [{"name": "mod", "cues": {"axe": {"clips": ["a.wav"]}, "horn": {"clips": ["h.wav"]}}},
              {"name": "base", "cues": {"axe": {"clips": ["b.wav"]}, "saw": {"clips": ["s.wav"]},
                                        "pick": {"clips": ["p.wav"], "aliases": ["mine"]}}}],
    "stacks": {"work": {"tracks": [{"target": "axe"}, {"target": "SAW.wav"}, {"target": "mine"}]}})";

} // namespace

class CueEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aRenameTakesItsTracksAlongAndTheOldNameStillFindsIt() {
        SmallProject project(twoBanks);
        const CueId saw = project.id("saw");
        QVERIFY(rename(project.document, saw, "  blade "));
        QCOMPARE(project.tracks(), "axe blade mine");
        QCOMPARE(project.id("saw"), saw);
        QCOMPARE(project.document.undoStack().count(), 1);

        QVERIFY(rename(project.document, saw, "saw"));
        QCOMPARE(project.cue("saw").aliases, std::vector<std::string>{"blade"});
    }

    void aCueWithNoClipsOfItsOwnKeepsItsOldNameToo() {
        for (const std::string sound :
             {"\"parts\": [\"boom\"]", "\"tail\": \"boom\"", "\"actions\": [{\"do\": \"play\", \"cue\": \"boom\"}]"}) {
            SmallProject project("\"banks\": [{\"name\": \"b\", \"cues\": {\"boom\": {}, \"gun\": {" + sound + "}}}]",
                                 2);
            QVERIFY(rename(project.document, project.id("gun"), "rifle"));
            QCOMPARE(project.cue("rifle").aliases, std::vector<std::string>{"gun"});
        }
    }

    void renamingAHiddenCueLeavesTheTracksOfTheOneThatHidIt() {
        SmallProject project(twoBanks);
        const CueId hidden = project.id("axe", "base");
        const auto hider = [&] {
            return hiddenBy(project.catalog(), project.document.names(), banksOpenAtStart(project.catalog()), hidden);
        };
        QCOMPARE(hider(), project.id("axe", "mod"));
        QVERIFY(rename(project.document, hidden, "hatchet"));
        QCOMPARE(project.tracks(), "axe SAW.wav mine");
        QVERIFY(!hider());
    }

    void aTrackKeepsTheOldNameWhenAnEarlierBankHasTheNewOne() {
        SmallProject project(twoBanks);
        const CueId saw = project.id("saw");
        QVERIFY(rename(project.document, saw, "horn"));
        QCOMPARE(project.id("SAW.wav"), saw);
        QCOMPARE(project.tracks(), "axe SAW.wav mine");
    }

    void aTrackThatUsedAnAliasKeepsItsCueWhenAnotherTakesThatName() {
        SmallProject project(twoBanks);
        QVERIFY(rename(project.document, project.id("horn"), "mine"));
        QCOMPARE(project.tracks(), "axe SAW.wav pick");
    }

    void anOldNameLeadsToTheCueThatHadItLast() {
        SmallProject project(twoBanks);
        const CueId pick = project.id("pick");
        QVERIFY(rename(project.document, project.id("saw"), "blade"));
        QVERIFY(rename(project.document, pick, "saw"));
        QVERIFY(rename(project.document, pick, "chisel"));
        QCOMPARE(project.id("saw"), pick);
    }

    void twoCuesCanTradeNames() {
        SmallProject project(twoBanks);
        const Renames trade{{project.id("saw"), "pick"}, {project.id("pick"), "saw"}};
        QVERIFY(project.edit([&](Catalog& draft, const NameIndex& names) { renameCues(draft, names, trade); }));
        QCOMPARE(project.tracks(), "axe pick saw");
        QCOMPARE(project.cue("pick").clips[0].file, "s.wav");
    }

    void aNameThatTheBankHasOrThatIsEmptyIsRefused() {
        SmallProject project(twoBanks);
        QVERIFY(!rename(project.document, project.id("saw"), "PICK"));
        QCOMPARE(project.refusal, "The bank base already has a cue named PICK.");
        QVERIFY(!rename(project.document, project.id("saw"), " "));
        QVERIFY(!rename(project.document, project.bank("mod"), "Base"));
        QVERIFY(!project.document.isModified());
        QVERIFY(rename(project.document, project.id("saw"), "Saw"));
        QVERIFY(project.cue("saw").aliases.empty());
    }

    void copiesGetFreeNamesAndAMoveOntoANamesakeIsRefused() {
        SmallProject project(twoBanks);
        const std::vector cues{project.id("axe", "base"), project.id("pick")};
        const BankId mod = project.bank("mod");
        QVERIFY(!project.edit([&](Catalog& draft, const NameIndex& names) { moveCues(draft, names, cues, mod); }));
        QCOMPARE(project.refusal, "The bank mod already has a cue named axe.");

        project.edit([&](Catalog& draft, const NameIndex& names) { copyCues(draft, names, cues, mod); });
        QCOMPARE(project.namesIn("mod"), "axe axe_2 horn pick");
        QVERIFY(project.cue("pick", "mod").aliases.empty());
        project.edit([&](Catalog& draft, const NameIndex& names) { copyCues(draft, names, cues, {}); });
        project.edit([&](Catalog& draft, const NameIndex& names) { moveCues(draft, names, {project.id("saw")}, mod); });
        QCOMPARE(project.namesIn("base"), "axe axe_2 pick_2 pick");
    }

    void deletingDropsTracksUnlessAnotherBankHasTheName() {
        SmallProject project(twoBanks);
        const std::vector cues{project.id("axe"), project.id("pick")};
        QCOMPARE(usesOfCues(project.catalog(), project.document.names(), cues),
                 (QStringList{"axe: track 1 of the stack work", "pick: track 3 of the stack work"}));
        project.edit([&](Catalog& draft, const NameIndex& names) { removeCues(draft, names, cues); });
        QCOMPARE(project.tracks(), "axe SAW.wav");
        project.edit([&](Catalog& draft, const NameIndex&) { removeRecord(draft, project.bank("base")); });
        QCOMPARE(project.tracks(), "");
        QCOMPARE(project.catalog().cues.size(), 1U);
    }

    void theOrderOfBanksDecidesWhichNamesakeIsFound() {
        SmallProject project(twoBanks);
        project.edit([&](Catalog& draft, const NameIndex&) {
            moveRecord(draft, project.bank("base"), 0);
            addBank(draft, project.folder.path(), "Mod");
        });
        QCOMPARE(project.cue("axe").clips[0].file, "b.wav");
        QCOMPARE(project.catalog().inOrder<Bank>(),
                 (std::vector{project.bank("base"), project.bank("mod"), project.bank("Mod_2")}));
    }

    void aRuleReplacesThenFormatsThenChangesCase() {
        const SmallProject project(R"("banks": [{"name": "b", "cues": {"FS_grass": {}, "fs_{n}": {}}}])");
        const auto renamed = [&](const RenameRule& rule) {
            const std::vector cues{project.id("fs_{n}"), project.id("fs_grass")};
            try {
                const Renames renames = renamesBy(rule, project.catalog(), cues);
                return toQt(renames.at(cues[0]) + ' ' + renames.at(cues[1]));
            } catch (const EditRefused& refusal) {
                return QString(refusal.what());
            }
        };
        QCOMPARE(renamed({.find = "fs_", .format = "{nn}-{name}!", .firstNumber = 9}), "09-{n}! 10-grass!");
        QCOMPARE(renamed({"^(..)_(.*)", "\\2.\\1", true, "{name}", 1, RenameRule::Case::Upper}), "{N}.FS GRASS.FS");
        QCOMPARE(renamed({.format = "{x}"}), "{x} means nothing here. Use {name}, {n} or {nn}.");
        QCOMPARE(renamed({.find = "fs_grass"}), "FS_grass: A name cannot be empty.");
        QVERIFY(renamed({.find = "(", .isPattern = true}).startsWith("The pattern is not valid"));
    }
};

CUESTACK_SUITE(CueEditsTest)

} // namespace cuestack::test

#include "cue_edits_test.moc"
