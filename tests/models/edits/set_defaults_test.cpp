#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "models/document/edit_field.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

const std::string cuesWithSetDefaults = R"("banks": [{"name": "b", "cues": {
    "set": {"priority": 100, "stack": null, "layers": [], "clips": [{"file": "a.wav", "gain_db": 0}]},
    "left": {"clips": ["a.wav"]},
    "noted": {"priority": 5, // As loud as the rest.
              "clips": ["a.wav"]}}}])";
const std::string speltOutDefaults =
    R"({"priority":100,"stack":null,"layers":[],"clips":[{"file":"a.wav","gain_db":0}]})";

Json savedJsonOf(const Cue& cue) {
    return jsonOf(cue, WithComments::Yes);
}

} // namespace
#endif

class SetDefaultsTest : public QObject {
    Q_OBJECT

    static void enterPriority(SmallProject& project, const char* cue, double value) {
        QVERIFY(editField(project.document, {project.id(cue)}, fieldOf<Cue>("priority"), {value}));
    }

    static bool isAsItWouldBeRead(const Catalog& catalog) {
        return readProject("p.json", [&](const std::string&) { return writeProjectFile(catalog); }).catalog == catalog;
    }

private slots:
    void aDefaultThatTheFileSetsOutlivesOtherEditsAndIsExportedOnlyIfItCanOverride() {
        SmallProject project(cuesWithSetDefaults);
        const Field<Cue>& priority = fieldOf<Cue>("priority");
        QVERIFY(priority.isSet(project.cue("set")) && !priority.isSet(project.cue("left")));
        QVERIFY(editField(project.document, {project.id("set")}, fieldOf<Cue>("loop"), {true}));
        QVERIFY(editField(project.document, {project.id("set")}, fieldOf<Cue>("loop"), {false}));
        Problems problems;
        QVERIFY(savedJsonOf(project.cue("set")) == parseJson(speltOutDefaults, "", problems).root);
        // As a part of another cue, it would otherwise take that one's priority.
        Cue needed = project.cue("left");
        priority.set(needed, priority.defaultValue);
        QVERIFY(jsonOf(project.cue("set")) == jsonOf(needed));
    }

    void aValueThatIsTriedAndPutBackLeavesNoTrace() {
        SmallProject project(cuesWithSetDefaults);
        const Catalog before = project.catalog();
        enterPriority(project, "left", 7);
        QVERIFY(project.catalog() != before);
        enterPriority(project, "left", 100);
        QVERIFY(project.catalog() == before);
    }

    void aResetUnsetsADefaultAndAnUndoSetsItAgain() {
        SmallProject project(cuesWithSetDefaults);
        enterPriority(project, "set", 100);
        QVERIFY(!savedJsonOf(project.cue("set")).find("priority"));
        project.document.undoStack().undo();
        QVERIFY(savedJsonOf(project.cue("set")).find("priority"));
    }

    void whatIsSavedReadsBackEqualHoweverItWasChanged() {
        SmallProject project(cuesWithSetDefaults);
        enterPriority(project, "noted", 100);
        QVERIFY(fieldOf<Cue>("priority").isSet(project.cue("noted")));
        QVERIFY(project.edit([&](Catalog& draft, const NameIndex&) {
            draft.cues.update(project.id("set"), [](Cue& cue) {
                cue.priority = 3;
                cue.layers = {"left"};
                cue.clips[0].gainDb = -1;
            });
        }));
        QVERIFY(isAsItWouldBeRead(project.catalog()));
    }
};

CUESTACK_SUITE(SetDefaultsTest)
#include "set_defaults_test.moc"
