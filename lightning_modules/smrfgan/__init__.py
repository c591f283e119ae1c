"""SMRFGAN, a file for each stage. The settings are in `conf/model/{data_lstm,smrfgan}.yaml`."""
