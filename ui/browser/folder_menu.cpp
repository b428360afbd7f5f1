#include "ui/browser/folder_menu.h"

#include "models/base/qt_text.h"
#include "models/base/text_keys.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"

#include <QMenu>

namespace cuestack {
namespace {

QStringList folderPathsOf(const Catalog& catalog) {
    std::vector<std::string_view> names = catalog.namesOf(kindOf<Folder>);
    std::ranges::sort(names, {}, naturalKey);
    QStringList paths;
    for (const std::string_view name : names) paths += toQt(name);
    return paths;
}

} // namespace

QMenu* makeFolderMenu(QWidget* parent, const Document& document, const std::function<void(const QString&)>& move) {
    auto* menu = new QMenu(QObject::tr("Move to &folder"), parent);
    const QAction* typed = menu->addAction(QObject::tr("&New or other folder…"), menu, [parent, &document, move] {
        if (const std::optional<QString> path =
                askForText(parent->window(), QObject::tr("Move to folder"),
                           QObject::tr("Type a path, such as weapons/guns. Folders that are missing are made."), {},
                           folderPathsOf(document.catalog())))
            move(*path);
    });
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, typed, &document, move] {
        constexpr qsizetype mostListed = 24;
        for (QAction* old : menu->actions())
            if (old != typed) delete old;
        const QStringList paths = folderPathsOf(document.catalog());
        if (paths.isEmpty()) return;
        menu->addAction(QObject::tr("No folder"), menu, [move] { move({}); });
        menu->addSeparator();
        for (const QString& path : paths.mid(0, mostListed))
            menu->addAction(withoutMnemonic(path), menu, [move, path] { move(path); });
    });
    return menu;
}

} // namespace cuestack
