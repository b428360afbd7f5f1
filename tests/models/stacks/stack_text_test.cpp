#include "engine/catalog/files/project_writer.h"
#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/edits/stack_edits.h"
#include "models/stacks/stack_text.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace cuestack;
using namespace cuestack::test;

namespace {

struct TypedStacks {
    TypedStacks() {
        document.open(scratch.write("game.cuestack.json", R"({ "cuestack": 1,
            "banks": [{ "name": "main", "cues": { "one": { "stack": "a" }, "two": { "stack": "b" } } }],
            "stacks": { "a": { "limit": 1 }, "b": { "limit": 2 } } })"));
        text.write();
    }

    bool type(const char* typed) { return text.apply(typed, Gesture::None); }
    std::string stackOfCue(int cue) const { return document.catalog().cues[CueId(cue)].stack.value_or(""); }

    Scratch scratch;
    Document document;
    StackText text{document};
};

void changeStacksAtRandom(Catalog& draft, QRandomGenerator& random) {
    const std::vector<StackId> stacks = draft.inOrder<Stack>();
    if (stacks.size() < 2) {
        addRecord(draft, Stack{.name = "new"});
        return;
    }
    const auto anyStack = [&] { return stacks[random.bounded(static_cast<int>(stacks.size()))]; };
    const StackId stack = anyStack();
    switch (random.bounded(7)) {
    case 0: duplicateRecord(draft, {}, stack); break;
    case 1: removeRecord(draft, stack); break;
    case 2: moveRecord(draft, stack, random.bounded(4)); break;
    case 3: renameRecord(draft, stack, "n" + QString::number(random.generate())); break;
    case 4: draft.stacks.update(stack, [&](Stack& record) { record.limit = random.bounded(9); }); break;
    case 5: addTracks(draft, stack, {"one", "two"}, random.bounded(3)); break;
    default:
        if (!draft.stacks[stack].tracks.empty()) moveTracks(draft, {{stack, 0}}, {anyStack(), 2});
    }
}

} // namespace

class StackTextTest : public QObject {
    Q_OBJECT

private slots:
    void anotherLayoutOfTheSameStacksIsNoEdit() {
        TypedStacks stacks;
        QVERIFY(stacks.type("{\"a\":{\"limit\":1},\n\n\"b\":{\"limit\":2,},}"));
        QCOMPARE(stacks.document.undoStack().count(), 0);
    }

    void aStackRenamedAndChangedAtOnceKeepsItsCues() {
        TypedStacks stacks;
        QVERIFY(stacks.type(R"({ "c": { "limit": 5 }, "b": { "limit": 2 } })"));
        QCOMPARE(stacks.stackOfCue(0), "c");
        QCOMPARE(stacks.stackOfCue(1), "b");
    }

    void aTypedRenameLeavesOneAliasHoweverManyKeysItTook() {
        TypedStacks stacks;
        const Gesture typing = newGesture();
        for (const char* name : {"ax", "axe", "axes"})
            QVERIFY(stacks.text.apply(
                QString(R"({ "%1": { "limit": 1 }, "b": { "limit": 2 } })").arg(name).toStdString(), typing));
        QCOMPARE(stacks.document.catalog().stacks[{}].aliases, std::vector<std::string>{"a"});
        QCOMPARE(stacks.stackOfCue(0), "axes");

        QVERIFY(stacks.type(R"({ "a": { "limit": 1 }, "b": { "limit": 2 } })"));
        QCOMPARE(stacks.document.catalog().stacks[{}].aliases, std::vector<std::string>{"axes"});
    }

    void aStackCanBeTypedAwayJustAfterItWasRenamed() {
        TypedStacks stacks;
        QVERIFY(stacks.type(R"({ "c": { "limit": 1 }, "b": { "limit": 2 } })"));
        QVERIFY(stacks.type(R"({ "b": { "limit": 2 } })"));
        QCOMPARE(stacks.document.catalog().stacks.size(), 1U);
    }

    void textThatConflictsWithAnEditElsewhereWaitsForAChoice() {
        TypedStacks stacks;
        stacks.document.edit("Edit", [](Catalog& draft) {
            draft.stacks.update({}, [](Stack& stack) { stack.limit = 7; });
            draft.stacks.remove(StackId(1));
        });
        const char* typed = "{\n\"a\": { \"limit\": 8 },\n\"b\": { \"limit\": 9 } }";
        QVERIFY(!stacks.type(typed));
        QCOMPARE(stacks.text.conflicts().size(), 2U);
        QCOMPARE(stacks.text.problems({}).at(1).line, 3);
        QCOMPARE(stacks.document.undoStack().count(), 1);

        QVERIFY(stacks.text.apply(typed, Gesture::None, Side::Theirs));
        const Catalog& catalog = stacks.document.catalog();
        QCOMPARE(catalog.stacks[{}].limit, 8);
        QCOMPARE(catalog.stacks[catalog.find<Stack>("b").value()].limit, 9);
    }

    void aStackCutAndPastedFurtherDownIsTheSameStack() {
        TypedStacks stacks;
        QVERIFY(stacks.type(R"({ "b": { "limit": 2 } })"));
        const Problems problems = stacks.text.problems({});
        QCOMPARE(problems.size(), 1U);
        QVERIFY(toQt(problems[0].message).contains(R"(still named by the cue "one")"));

        QVERIFY(stacks.type(R"({ "b": { "limit": 2 }, "a": { "limit": 1 } })"));
        QCOMPARE(stacks.document.catalog().inOrder<Stack>(), (std::vector{StackId(1), StackId(0)}));
        QCOMPARE(stacks.stackOfCue(0), "a");
        QVERIFY(stacks.text.problems({}).empty());
    }

    void whatAProjectCannotHoldIsRefusedAtItsLine_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("a note") << QByteArray("{\n\"a\": \"words\" }");
        QTest::newRow("the project's mark") << QByteArray("{\n\"cuestack\": {} }");
        QTest::newRow("a name twice") << QByteArray("{ \"a\": {},\n\"A\": {} }");
        QTest::newRow("a negative limit") << QByteArray("{ \"a\": {\n\"limit\": -1 } }");
        QTest::newRow("a list") << QByteArray("\n[]");
    }

    void whatAProjectCannotHoldIsRefusedAtItsLine() {
        QFETCH(QByteArray, text);
        TypedStacks stacks;
        QVERIFY(!stacks.type(text));
        QCOMPARE(stacks.text.problems({}).at(0).line, 2);
        QVERIFY(!stacks.document.isModified());
    }

    void anyTextThatIsAppliedIsWhatTheDocumentThenWritesAndUndoesWhole() {
        for (quint32 seed = 0; seed < 30; ++seed) {
            QRandomGenerator random(seed);
            TypedStacks stacks;
            const std::string saved = writeProjectFile(stacks.document.catalog());
            for (int step = 0; step < 15; ++step) {
                Catalog wanted = stacks.document.catalog();
                for (int count = random.bounded(1, 4); count > 0; --count) changeStacksAtRandom(wanted, random);
                const std::string text = writeStackText(wanted);
                QVERIFY(stacks.text.apply(text, Gesture::None));
                // A stack that is typed in place of another has that one's name as one more alias.
                const Catalog& applied = stacks.document.catalog();
                for (const StackId id : wanted.stacks.ids())
                    wanted.stacks.update(id, [&](Stack& stack) {
                        const auto& aliases = applied.stacks[applied.find<Stack>(stack.name).value()].aliases;
                        if (aliases.size() == stack.aliases.size() + 1) stack.aliases.push_back(aliases.back());
                    });
                QCOMPARE(toQt(writeStackText(applied)), toQt(writeStackText(wanted)));
            }
            stacks.document.undoStack().setIndex(0);
            QCOMPARE(writeProjectFile(stacks.document.catalog()), saved);
        }
    }
};

CUESTACK_SUITE(StackTextTest)
#include "stack_text_test.moc"
