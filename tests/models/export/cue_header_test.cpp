#include "models/export/cue_header.h"

#include "tests/app/cli/program.h"
#include "tests/support/suite.h"

#include <set>

using namespace cuestack;
using namespace cuestack::test;

class CueHeaderTest : public QObject {
    Q_OBJECT

private slots:
    void identifiersSpellOutWhatCIsMissing() {
        QCOMPARE(identifierFor("sword_Hit2"), "SWORD_HIT2");
        QCOMPARE(identifierFor("ui/big click.wav"), "UI_slash_BIG_space_CLICK_dot_WAV");
        QCOMPARE(identifierFor("_a__b"), "line_A_line_line_B");
        QCOMPARE(identifierFor("足音1"), "u8db3_u97f3_1");
    }

    void eventsThatDifferInLetterCaseEachHaveAMacro() {
        Catalog catalog;
        catalog.triggers.assign({{.event = "Hit"}, {.event = "hit"}, {.event = "miss"}, {.event = "miss"}});
        const QString header = QString::fromStdString(writeCueHeader(catalog));
        for (const char* macro : {"HIT \"Hit\"", "HIT_as_Hit \"Hit\"", "HIT_as_hit \"hit\"", "MISS \"miss\""})
            VERIFY_CONTAINS(header, QString("CUESTACK_EVENT_") + macro);
        QCOMPARE(header.count("CUESTACK_EVENT_"), 4);
    }

    void eachLabelHasAMacroUnderEveryNameOfItsParameter() {
        Catalog catalog;
        catalog.parameters.add({.name = "surface", .labels = {"wet grass", "Wood"}, .aliases = {"floor"}});
        const QString header = QString::fromStdString(writeCueHeader(catalog));
        VERIFY_CONTAINS(header, "CUESTACK_LABEL_SURFACE_is_WET_space_GRASS \"wet grass\"");
        VERIFY_CONTAINS(header, "CUESTACK_LABEL_FLOOR_is_WOOD \"Wood\"");
        QCOMPARE(header.count("CUESTACK_LABEL_"), 4);
    }

    void aRenamedLabelKeepsItsOldMacro() {
        Catalog catalog;
        catalog.parameters.add(
            {.name = "surface", .labels = {"oak"}, .labelAliases = {{"wood", "oak"}, {"elm", "gone"}}});
        const QString header = QString::fromStdString(writeCueHeader(catalog));
        VERIFY_CONTAINS(header, "CUESTACK_LABEL_SURFACE_is_WOOD \"wood\"");
        QCOMPARE(header.count("CUESTACK_LABEL_"), 2);
    }

    void noTwoNamesShareAnIdentifier() {
        // Every name of up to four of these pieces, which include look-alikes of the escapes.
        const std::vector<std::string> pieces{"a", "1", "_", " ", ".", "dot", "line", "ü", "ufc", "\xef\xbb\xbf"};
        std::set<std::string> names{""};
        for (int length = 0; length < 4; ++length)
            for (const std::string& start : std::set(names))
                for (const std::string& piece : pieces) names.insert(start + piece);
        std::set<std::string> identifiers;
        for (const std::string& name : names) identifiers.insert(identifierFor(name));
        QCOMPARE(identifiers.size(), names.size());
    }

    void theHeaderCompilesAndKeepsEveryNameToTheByte() {
        const std::vector<std::string> names{"plain", "a b",         "a-b",        "a_b",      "1st",
                                             "int",   "Größe 足音7", "\"quoted\"", "ends\\",   "*/ x /*",
                                             "?\?/",  "two\nlines",  "%s",         "__LINE__", "🙂"};
        Catalog catalog;
        const BankId first = catalog.banks.add({.name = "plain"});
        const BankId second = catalog.banks.add({.name = "*/"});
        catalog.stacks.add({.name = "plain"});
        for (const std::string& name : names) catalog.cues.add({.name = name, .bank = first});
        catalog.cues.add({.name = "PLAIN", .bank = second, .aliases = {"a b", "old"}});

        std::string source = "#include \"cues.h\"\n#include \"cues.h\"\n#include <stdio.h>\nint main(void) {\n"
                             "puts(CUESTACK_CUE_OLD CUESTACK_STACK_PLAIN CUESTACK_BANK_PLAIN CUESTACK_BUS_MASTER);\n";
        std::string expected = "oldplainplainmaster\n";
        for (const std::string& name : names) {
            source += "puts(CUESTACK_CUE_" + identifierFor(name) + ");\n";
            expected += name + '\n';
        }
        const Scratch scratch;
        scratch.write("cues.h", writeCueHeader(catalog));
        scratch.write("game.c", source + "return 0; }\n");
        for (const QString language : {"-xc -std=c89", "-xc++ -std=c++20"}) {
            const QString flags = language + " -pedantic -Wall -Wextra -Werror game.c -o game";
            const Outcome built = Program(scratch, "cc", flags.split(' ')).finish();
            QVERIFY2(built.status == 0, qPrintable(built.errors));
            QCOMPARE(Program(scratch, scratch.qtPath("game"), {}).finish().out, QString::fromStdString(expected));
        }
    }
};

CUESTACK_SUITE(CueHeaderTest)
#include "cue_header_test.moc"
