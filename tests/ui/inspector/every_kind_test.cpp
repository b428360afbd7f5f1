#include "models/edits/subjects.h"
#include "models/scenarios/replay/setting.h"
#include "models/workspace/selection_commands.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

#include <QAction>
#include <QLineEdit>

namespace cuestack::test {

/// Loops over the schema, so a new kind is tested by being there.
class EveryKindTest : public QObject {
    Q_OBJECT

    static std::vector<const KindInfo*> allKinds() {
        std::vector<const KindInfo*> kinds;
        forEachKind([&](auto kind) { kinds.push_back(&kindOf<typename decltype(kind)::type>); });
        return kinds;
    }

private slots:
    void aRecordIsAddedEditedRenamedFoundDeletedAndUndone_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const KindInfo* kind : allKinds()) QTest::newRow(kind->noun) << index++;
    }
    void aRecordIsAddedEditedRenamedFoundDeletedAndUndone() {
        QFETCH(int, index);
        const KindInfo& kind = *allKinds()[index];
        Editor editor;
        editor.openSample();
        Workspace& workspace = editor.workspace;
        const Catalog before = workspace.catalog();
        QVERIFY(newRecord(workspace, kind));
        const Subject added = workspace.selection.subject();
        QVERIFY(kindOfSubject(added) == &kind);
        auto* name = named<QLineEdit>(editor.inspector(), "Name");
        QCOMPARE(name->text(), nameOf(workspace.catalog(), added));

        // A falloff has only points, which the Curves panel edits.
        const std::vector<Setting> numbers = Setting::numbersOf(added);
        for (const Setting& number : std::span(numbers).first(numbers.empty() ? 0 : 1)) {
            const double typed = std::max(number.field->min, -1.0);
            const double value = number.get(workspace.catalog()) == Value(typed) ? typed + 1 : typed;
            Editor::typeInto(named(editor.inspector(), number.field->key), QString::number(value));
            QVERIFY(number.get(workspace.catalog()) == Value(value));
        }

        if (aliasesOf(workspace.catalog(), added)) {
            click(name);
            enter("zebra");
            QCOMPARE(nameOf(workspace.catalog(), added), "zebra");
            workspace.selection.select({});
            Editor::goTo("zebra");
            QCOMPARE(workspace.selection.subject(), added);
        }
        const Catalog edited = workspace.catalog();
        editor.window.findChild<QAction*>("delete")->trigger();
        QVERIFY(!exists(workspace.catalog(), added));
        QCOMPARE(workspace.document.undoStack().undoText(),
                 QString("Delete ") + (&kind == &kindOf<Cue> ? "\"zebra\"" : kind.noun));
        workspace.document.undoStack().undo();
        QVERIFY(workspace.catalog() == edited);
        workspace.document.undoStack().setIndex(0);
        QVERIFY(workspace.catalog() == before);
    }
};

} // namespace cuestack::test

using cuestack::test::EveryKindTest;
CUESTACK_SUITE(EveryKindTest)
#include "every_kind_test.moc"
