// Plays one cue through Qt Multimedia, and prints each decision:  qt-host CATALOG CUE
#include <cuestack/cuestack.hpp>
#include <cuestack/qt_backend.hpp>

#include <iostream>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (argc != 3) {
        std::cerr << "usage: qt-host CATALOG CUE\n";
        return 2;
    }
    cuestack::registerBackend(cuestack::qtBackend());
    const auto engine = cuestack::Engine::open(argv[1], cuestack::Options().backend("qt"));
    const auto play = engine->play(argv[2], cuestack::Options().loop(false));
    if (!engine || !play) {
        std::cerr << (engine ? play.message : engine.message) << '\n';
        return 1;
    }
    QTimer frame;
    QObject::connect(&frame, &QTimer::timeout, [&] {
        const bool isDone = play->isDone();
        while (const auto decision = engine->nextDecision()) std::cout << decision->json << '\n';
        // The device still holds the last of the sound.
        if (isDone) QTimer::singleShot(200, QCoreApplication::quit);
    });
    frame.start(16);
    return QCoreApplication::exec();
}
