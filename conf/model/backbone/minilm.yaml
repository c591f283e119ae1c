# A six-layer English sentence encoder, without an output head: for the editor only.
name: sentence-transformers/all-MiniLM-L6-v2
revision: null
language: en
