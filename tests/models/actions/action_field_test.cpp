#include "models/actions/action_field.h"

#include "engine/commands/cue_actions.h"
#include "models/actions/action_steps.h"
#include "models/base/edit_refused.h"
#include "tests/support/sample_steps.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ActionFieldTest : public QObject {
    Q_OBJECT

private slots:
    /// `changeAction` throws if a change leaves an error.
    void anActionStaysSoundThroughEveryCommandAndSetting() {
        const Catalog catalog = sampleCatalog();
        const NameIndex names(catalog);
        CueAction action;
        const auto change = [&](const std::function<void(Json&)>& edit) { changeAction(action, catalog, names, edit); };
        for (const CommandType& command : commandTypes()) {
            if (!command.isForCues) continue;
            change([&](Json& step) { step = withCommand(step, command, catalog); });
            QCOMPARE(action.command, command.name);
            for (const auto& field : optionalFieldsOf(stepOf(action), catalog)) {
                if (field->isSetIn(stepOf(action))) change([&](Json& step) { field->toggle(step, catalog); });
                QVERIFY2(!field->isSetIn(stepOf(action)), field->key);
                change([&](Json& step) { field->toggle(step, catalog); });
                const auto isIt = [&](const auto& shown) { return shown->isLike(*field); };
                QVERIFY2(std::ranges::any_of(shownFieldsOf(stepOf(action), catalog), isIt), field->key);
            }
        }
    }

    void aCommandForWhatTheProjectLacksIsRefused() {
        QVERIFY_THROWS_EXCEPTION(EditRefused, withCommand(Json::object(), commandType<SetSnapshot>(), Catalog()));
    }
};

} // namespace cuestack::test

using cuestack::test::ActionFieldTest;
CUESTACK_SUITE(ActionFieldTest)
#include "action_field_test.moc"
