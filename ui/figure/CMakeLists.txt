add_layer(USES present PUBLIC Qt6::Widgets PRIVATE QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(wb_figure PRIVATE QCUSTOMPLOT_USE_LIBRARY)
