csv: false
