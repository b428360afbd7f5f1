#include "models/script/live_sound.h"
#include "tests/support/suite.h"

#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickView>

namespace cuestack::test {

class QmlMenuTest : public QObject {
    Q_OBJECT

private slots:
    void theExamplesButtonsMakeSoundAndShowASubtitle() {
        QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
        QQmlEngine qml;
        LiveSound live(qml, CUESTACK_SOURCE_DIR "/resources/demo/demo.cuestack.json", {.silent = true});
        QStringList started;
        connect(&live.sound(), &Sound::decided, [&](const QJSValue& line) {
            if (line.property("event").toString() == "start") started += line.property("cue").toString();
        });
        QQuickView view(&qml, nullptr);
        view.setSource(QUrl::fromLocalFile(CUESTACK_SOURCE_DIR "/app/qml_menu/Menu.qml"));
        QCOMPARE(view.errors(), QList<QQmlError>());
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        const auto item = [&](const char* name) { return view.rootObject()->findChild<QQuickItem*>(name); };
        const auto clickItem = [&](const char* name) {
            QTest::mouseClick(&view, Qt::LeftButton, {}, item(name)->mapToScene({8, 8}).toPoint());
        };

        clickItem("start");
        QTRY_VERIFY(started.contains("confirm") && (started.contains("dawn") || started.contains("peace")));
        clickItem("attack");
        QTRY_COMPARE(item("subtitle")->property("text").toString(), "Understood. Hold the bridge. Out.");
        QTRY_VERIFY_WITH_TIMEOUT(started.contains("battle"), 20'000);
        QTRY_COMPARE_WITH_TIMEOUT(item("subtitle")->property("text").toString(), "", 20'000);
        QVERIFY(qml.evaluate("Sound.wait(10)").toString().contains("use Sound.after"));
    }
};

} // namespace cuestack::test

using cuestack::test::QmlMenuTest;
CUESTACK_SUITE(QmlMenuTest)
#include "qml_menu_test.moc"
