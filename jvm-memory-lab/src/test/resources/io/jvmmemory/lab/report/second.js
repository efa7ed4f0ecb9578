Report.view("second", (panel, data) => panel.append(Report.el("p", {}, data)));
