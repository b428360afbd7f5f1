// A game's menu in QML, with its sound. Run it as: qml-menu resources/demo/demo.cuestack.json

#include "models/base/qt_text.h"
#include "models/script/live_sound.h"

#include <QGuiApplication>
#include <QQmlEngine>
#include <QQuickView>

int main(int argc, char** argv) try {
    const QGuiApplication application(argc, argv);
    if (QGuiApplication::arguments().size() != 2) throw std::runtime_error("usage: qml-menu PROJECT");
    QQmlEngine qml;
    const cuestack::LiveSound sound(qml, cuestack::pathFromQt(QGuiApplication::arguments().at(1)));
    QQuickView view(&qml, nullptr);
    view.setSource(QUrl("qrc:/Menu.qml"));
    view.show();
    return QGuiApplication::exec();
} catch (const std::runtime_error& error) {
    qCritical("%s", error.what());
    return 1;
}
