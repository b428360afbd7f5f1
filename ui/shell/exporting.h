#pragma once

#include "models/document/document.h"
#include "models/export/exporter.h"

class QWidget;

namespace cuestack {

/// Where this project was last exported; `export` beside it at first.
QString exportFolderOf(const Document& document);
QString exportedLine(const ExportResult& result, const QString& folder);
QStringList lossLines(const ExportResult& result);
/// In a dialog, since a line in the status bar is gone with the next edit.
void tellOfKeptFiles(QWidget* parent, const std::vector<KeptFile>& files, const QString& folder);

/// Exports what is in the editor, saved or not, and returns a line for the status bar. Errors get a dialog.
QString exportTo(QWidget* parent, const Document& document, const QString& folder,
                 ExportFormat format = ExportFormat::Catalog, bool reportsBanks = false);
// The same, after asking where.
QString exportForGame(QWidget* parent, const Document& document, ExportFormat format);
QString exportPack(QWidget* parent, const Document& document);
QString exportSheet(QWidget* parent, const Document& document);

} // namespace cuestack
