apiVersion: v2
name: plytale
description: Turns chess games into short, true stories about their mistakes
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.26.0-0"
